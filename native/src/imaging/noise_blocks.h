#pragma once

#include <vector>

#include "imaging/noise_model.h"

namespace atomsmith {

/// Blocks of 8×8 pixels from all over one channel of a picture.
struct Blocks {
  /// One block's cosine coefficients in each column, laid out like a Spectrum, but for the first.
  Eigen::ArrayXXf coefficients;
  Eigen::ArrayXf means;
  Eigen::ArrayXf clipped;  ///< The share of a block's pixels that lie on a limit.
};

struct BlockSample {
  /// The same places in each channel, without those that are constant or burnt out.
  std::vector<Blocks> channels;
  double constant_share = 0;
};

/// A few thousand blocks. The picture must be at least 8×8.
BlockSample sample_blocks(const Picture& picture, Units units, const Limits& limits);

/// 1 for the coefficients whose two frequencies add up to `from` … `to`, and 0 for the others.
Spectrum band(int from, int to);

/// The squared distance of each coefficient from frequency 0.
Spectrum squared_radii();

/// Like `band`, for the coefficients whose squared radius is `from` … `to`.
Spectrum ring(float from, float to);

inline float mean_over(const Spectrum& values, const Spectrum& mask) {
  return (values * mask).sum() / mask.sum();
}

/// The sum of each block's squared coefficients, weighted.
Eigen::ArrayXf weighted_energies(const Eigen::ArrayXXf& coefficients, const Spectrum& weights);

}  // namespace atomsmith
