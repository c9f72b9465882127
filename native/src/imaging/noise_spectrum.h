#pragma once

#include <vector>

#include "imaging/noise_blocks.h"

namespace atomsmith {

/// The coefficients of the same blocks in each plane of the opponent colour space.
using Coefficients = std::vector<Eigen::ArrayXXf>;

/// Keeps a variance above zero, and its inverse finite.
inline constexpr float kTinyVariance = 1e-20F;

/// For each plane, the variances of the coefficients in the blocks that stand out least from the
/// guesses. The shares of the blocks that count are for the lowest and the highest frequencies.
std::vector<Spectrum> flat_variances(const Coefficients& planes,
                                     const std::vector<Spectrum>& guesses, double coarse_share,
                                     double fine_share);

/// Even the flattest blocks hold shading at the lowest frequencies, and faint upright and level
/// edges along the axes. There the noise is taken to go on as it does next to them.
Spectrum without_picture(Spectrum variances);

/// Both of the above, repeated from no guess.
std::vector<Spectrum> flat_spectra(const Coefficients& planes);

}  // namespace atomsmith
