#pragma once

#include <array>
#include <vector>

#include "restoration/noise/blocks.h"

namespace atomsmith::restoration {

/// What tells noise from picture in one plane's blocks at one scale. Levels are logarithms of
/// deviations. The fine, middle and coarse bands are the blocks' three octaves, and the flat blocks
/// are the quarter with the least energy in them.
struct ScaleStatistics {
  // Gaussian noise has nearly the same energy in every block, and a picture does not.
  std::array<float, 4> fine_quantiles;
  std::array<float, 2> middle_quantiles;
  float fine_mean;

  // The spectrum of the flat blocks.
  float diagonal;
  float fine;
  float middle;
  float coarse;

  // The rest does not depend on the plane's scale.
  float anisotropy;   ///< Their fine level across, less that down.
  float peakedness;   ///< How far their spectrum is from smooth, as a weave's is.
  float skewness;     ///< Of their samples, which print and speckle have.
  float kurtosis;     ///< Its logarithm.
  float correlation;  ///< Of the fine and middle levels in the flatter half. Noise has none.

  static constexpr Index kCount = 16;
  static constexpr Index kLevels = 11;  ///< The first fields, which move with the plane's scale.
};

/// For blocks whose noise has a deviation of about 1.
ScaleStatistics statistics_of(const Coefficients& blocks);

/// Pearson's, over the entries whose weight is 1 and not 0.
float correlation_of(const Eigen::ArrayXf& first, const Eigen::ArrayXf& second,
                     const Eigen::ArrayXf& weights);

/// The variance of white noise: that of the highest frequencies, in the blocks that are flattest at
/// the others. Choosing by other coefficients than are measured leaves no bias. Blocks with most
/// of their samples `clipped` come last.
float white_variance(const Coefficients& blocks, const Eigen::ArrayXf& clipped);

/// Deviations that white noise cannot exceed, for pictures such as dense print in which no whole
/// block is flat. They come from the flattest 3×3 squares and lines of the blocks, and from the
/// widths of the two tails of their histogram, one of which is the noise on the paper.
std::vector<float> noise_ceilings(const Coefficients& blocks, const Eigen::ArrayXf& means);

}  // namespace atomsmith::restoration
