#pragma once

#include <optional>
#include <span>
#include <vector>

#include "arrays/raster.h"

namespace atomsmith::restoration {

/// The values at which samples pile up because they were clipped, if they do.
struct Limits {
  std::optional<double> low;
  std::optional<double> high;
};

/// What a few thousand of a channel's samples say of it. Rare extremes, such as hot pixels, have no
/// part in it.
struct Tones {
  arrays::Units units;  ///< The median, and the median distance of other values from it.
  Limits limits;
  double grain = 0;     ///< The smallest difference between two samples.
  bool sparse = false;  ///< Whether lone samples stand on the lowest value, as single photons do.
};

/// One for each channel, which must have a known sample.
std::vector<Tones> tones_of(const arrays::Raster& raster);

std::vector<arrays::Units> units_of(std::span<const Tones> tones);

}  // namespace atomsmith::restoration
