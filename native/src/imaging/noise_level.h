#pragma once

#include <vector>

#include "imaging/noise_blocks.h"

namespace atomsmith {

/// How the noise in one channel depends on brightness, up to a factor common to all channels.
struct Levels {
  std::vector<float> brightness;  ///< Rising.
  std::vector<float> deviation;
  std::vector<float> trust;  ///< Lower where even the flattest blocks hold texture.

  [[nodiscard]] float typical() const {
    return deviation.empty() ? 0 : deviation[deviation.size() / 2];
  }
};

/// `shape` holds the noise's variances, up to a factor. Empty if the channel is constant.
Levels measure_levels(const Blocks& blocks, const Spectrum& shape);

/// Whether the deviations differ, over brightness and channels, by no more than texture explains.
bool is_uniform(const std::vector<Levels>& channels);

/// The integral of 1 / deviation, which is 0 at 0.
Curve stabiliser_of(const Levels& levels);

}  // namespace atomsmith
