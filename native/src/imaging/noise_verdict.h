#pragma once

#include <vector>

#include "imaging/noise_spectrum.h"

namespace atomsmith {

/// Whether the colour differences hold Gaussian noise of one level, in all channels and places.
bool has_even_colour_noise(const Coefficients& planes, const std::vector<Spectrum>& variances);

struct NoiseSpectra {
  /// Each plane's deviations, relative to that of a pixel. Empty if the noise is white, and the
  /// same in all planes.
  std::vector<Spectrum> spectra;
  float deviation = 0;    ///< Of a pixel, in the root mean square.
  bool textured = false;  ///< Whether even the flattest blocks hold more texture than noise.
};

/// Tells how much of the flat spectra is noise and not texture, for blocks whose noise has one
/// level.
NoiseSpectra judge_spectra(const Coefficients& planes, std::vector<Spectrum> variances);

}  // namespace atomsmith
