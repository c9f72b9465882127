#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "imaging/curve.h"
#include "imaging/picture.h"

namespace atomsmith {

/// The width of the blocks in which noise is measured.
inline constexpr int kBlockSide = 8;

/// The noise's deviation in each coefficient of a block's cosine transform.
using Spectrum = Eigen::Array<float, kBlockSide, kBlockSide, Eigen::DontAlign>;

/// The samples at which noise was cut off, if they were.
struct Limits {
  std::optional<double> low;
  std::optional<double> high;
};

/// What a picture's noise is like.
struct NoiseModel {
  /// The root-mean-square deviation in the image's units, or 0 for a picture without noise.
  double sigma = 0;

  /// A typical sample. The rest of the model is for planes in the units {origin, sigma}.
  double origin = 0;

  /// For each channel, the map after which the noise has variance 1 at every brightness. Empty if
  /// it has that already.
  std::vector<Curve> stabilisers;

  /// For each plane of the opponent colour space, after stabilising. Empty for white noise.
  std::vector<Spectrum> spectra;

  /// Only without stabilisers.
  Limits limits;
};

/// White noise of a known deviation.
NoiseModel white_noise(const Picture& picture, double sigma);

/// Reads the noise from the flattest parts of the picture.
NoiseModel estimate_noise(const Picture& picture, const Job& job);

}  // namespace atomsmith
