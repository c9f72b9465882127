#include "restoration/noisy_part.h"

#include "restoration/noise/blocks.h"
#include "restoration/noise/model.h"
#include "restoration/noise/noise_free.h"

namespace atomsmith::restoration {
namespace {

using arrays::Channel;
using arrays::Raster;

Raster without_constant_channels(const Raster& raster) {
  std::vector<Channel> channels = raster.channels();
  std::erase_if(channels, [](const Channel& channel) { return channel.lowest >= channel.highest; });
  return raster.only(std::move(channels));
}

std::optional<NoisyPart> part_of(const Raster& raster, std::vector<Tones> tones, int levels,
                                 const Job& job) {
  if (tones.empty()) return std::nullopt;
  return NoisyPart{{raster, units_of(tones), levels, kBlockSide, job}, std::move(tones)};
}

}  // namespace

std::optional<NoisyPart> find_noisy_part(const Raster& whole, const Job& job) {
  Raster raster = without_constant_channels(whole.trimmed({}, job.at_start()));
  std::vector<Tones> tones = tones_of(raster);
  if (tones.empty()) return std::nullopt;
  if (const arrays::Flags marked = noise_free_elements(raster, tones, job.at_start());
      !marked.empty()) {
    raster = without_constant_channels(raster.trimmed(marked, job.at_start()));
    tones = tones_of(raster);
  }
  if (const std::vector<Channel> noisy = noisy_channels(raster, tones);
      noisy.size() < tones.size()) {
    raster = raster.only(noisy);
    tones = tones_of(raster);
  }
  return part_of(raster, std::move(tones), kOctaves, job);
}

std::optional<NoisyPart> all_that_varies(const Raster& whole, const Job& job) {
  const Raster raster = without_constant_channels(whole.trimmed({}, job));
  return part_of(raster, tones_of(raster), 1, job);
}

}  // namespace atomsmith::restoration
