#pragma once

#include <vector>

#include "imaging/noise_blocks.h"

namespace atomsmith {

/// The coefficients of the same blocks in each plane of the opponent colour space.
using Coefficients = std::vector<Eigen::ArrayXXf>;

/// For each plane, the variances of the coefficients in the flattest blocks.
std::vector<Spectrum> flat_spectra(const Coefficients& planes);

/// Whether the colour differences hold Gaussian noise of one level, in all channels and places.
bool has_even_colour_noise(const Coefficients& planes, const std::vector<Spectrum>& variances);

struct NoiseSpectra {
  /// Each plane's deviations, relative to that of a pixel. Empty if the noise is white, and the
  /// same in all planes.
  std::vector<Spectrum> spectra;
  float deviation = 0;  ///< Of a pixel, in the root mean square.
};

/// Tells how much of the flat spectra is noise and not texture, for blocks whose noise has one
/// level.
NoiseSpectra judge_spectra(const Coefficients& planes, std::vector<Spectrum> variances);

}  // namespace atomsmith
