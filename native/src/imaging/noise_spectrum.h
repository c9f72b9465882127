#pragma once

#include <vector>

#include "imaging/noise_blocks.h"

namespace atomsmith {

/// The noise in blocks whose level is the same everywhere.
struct NoiseSpectra {
  /// One for each plane, or none if the noise is white and the same in all planes.
  std::vector<Spectrum> spectra;
  /// The root-mean-square deviation of a pixel; 0 if the blocks hold no noise.
  float deviation = 0;
};

/// Takes the blocks' coefficients in each plane. `doubtful` asks for stronger evidence of noise.
NoiseSpectra measure_spectra(const std::vector<Eigen::ArrayXXf>& planes, bool doubtful);

}  // namespace atomsmith
