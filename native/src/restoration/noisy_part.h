#pragma once

#include <optional>
#include <vector>

#include "arrays/pyramid.h"
#include "restoration/noise/tones.h"

namespace atomsmith::restoration {

/// The part of a raster that has noise: the smallest box around it, in the channels that vary.
struct NoisyPart {
  arrays::Pyramid pyramid;
  std::vector<Tones> tones;
};

/// For noise that is yet to be measured. It leaves out noise-free areas and channels, and has the
/// coarser levels. Empty if nothing is left.
std::optional<NoisyPart> find_noisy_part(const arrays::Raster& raster, const Job& job);

/// For white noise that is said to be everywhere.
std::optional<NoisyPart> all_that_varies(const arrays::Raster& raster, const Job& job);

}  // namespace atomsmith::restoration
