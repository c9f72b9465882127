#include "restoration/noise/tones.h"

#include <algorithm>
#include <cmath>
#include <limits>

#include "base/quantile.h"
#include "base/random.h"

namespace atomsmith::restoration {
namespace {

using arrays::Channel;
using arrays::Raster;

constexpr Index kSamples = 2048;

/// So many equal samples, or lone ones, are no accident.
constexpr std::size_t kPile = 3;

/// Beyond this many steps from the median, a float cannot hold the noise.
constexpr float kReach = 1e7F;

bool stands_alone(const Raster& raster, const Channel& channel, Index element) {
  const arrays::Box& box = raster.box();
  for (int axis = 0; axis < box.rank(); ++axis) {
    const int position = box.position(element, axis);
    for (const int next : {position - 1, position + 1}) {
      const Index neighbour = element + (box[axis].mirrored(next) - position) * box.stride(axis);
      if (raster.at(neighbour, channel) != channel.lowest) return false;
    }
  }
  return true;
}

Tones tones_of(const Raster& raster, const Channel& channel) {
  const Index all = raster.box().count();
  const auto draws = static_cast<Index>(kSamples / std::max(raster.known_share(), 0.01));
  std::vector<double> samples{channel.lowest, channel.highest};
  std::vector<Index> elements;
  Random random(0);
  for (Index i = 0; i < std::min(draws, all); ++i) {
    const Index element = all > draws ? random.below(all) : i;
    const double value = raster.at(element, channel);
    if (!std::isnan(value)) samples.push_back(value);
    if (value > channel.lowest) elements.push_back(element);
  }
  std::ranges::sort(samples);
  const double median = samples[samples.size() / 2];
  Tones tones{.grain = channel.highest - channel.lowest};
  std::vector<double> distances{tones.grain};
  for (std::size_t i = 0; i < samples.size(); ++i) {
    if (samples[i] != median) distances.push_back(std::abs(samples[i] - median));
    if (i > 0 && samples[i] > samples[i - 1]) {
      tones.grain = std::min(tones.grain, samples[i] - samples[i - 1]);
    }
  }
  tones.units = {median, std::max(quantile(distances, 0.5), std::numeric_limits<double>::min()),
                 kReach};
  const std::size_t pile = std::min(kPile + 1, samples.size() - 1);
  if (samples[samples.size() - 1 - pile] == channel.highest) tones.limits.high = channel.highest;
  if (samples[pile] == channel.lowest) {
    tones.limits.low = channel.lowest;
    const auto lone = [&](Index element) { return stands_alone(raster, channel, element); };
    tones.sparse = static_cast<std::size_t>(std::ranges::count_if(elements, lone)) >= kPile;
  }
  return tones;
}

}  // namespace

std::vector<Tones> tones_of(const Raster& raster) {
  std::vector<Tones> tones;
  for (const Channel& channel : raster.channels()) tones.push_back(tones_of(raster, channel));
  return tones;
}

std::vector<arrays::Units> units_of(std::span<const Tones> tones) {
  std::vector<arrays::Units> units;
  for (const Tones& each : tones) units.push_back(each.units);
  return units;
}

}  // namespace atomsmith::restoration
