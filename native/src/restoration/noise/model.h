#pragma once

#include <array>
#include <span>
#include <vector>

#include "restoration/noise/curve.h"
#include "restoration/noise/tones.h"

namespace atomsmith::restoration {

/// Beyond this many deviations from a typical sample, a float cannot hold the noise.
inline constexpr float kNoiseReach = 1e6F;

/// Octave k holds the frequencies from π/2ᵏ⁺¹ to π/2ᵏ, along the axis on which they are highest.
inline constexpr int kOctaves = 4;

/// The noise of one opponent plane in one octave. All fields are natural logarithms of deviations.
struct Octave {
  float density = 0;  ///< The deviation that white noise of the same power there would have.
  float detail = 0;   ///< How far the whole picture stands above that.
  std::vector<float> anisotropy;  ///< For each axis, the excess of the frequencies along it.
};

/// Beyond the last octave, the noise is taken to go on as it does there.
using Spectrum = std::array<Octave, kOctaves>;

struct ChannelNoise {
  arrays::Units units;  ///< Their step is the typical deviation. The other fields are in them.
  Curve level;          ///< The deviation at each brightness. Empty if that is 1 throughout.
  float photon = 0;     ///< The variance's growth with brightness: the size of one photon.
  Limits limits;        ///< In the raster's own units, and only for white noise.
};

/// Noise whose deviation in channel c, at brightness b and position p, is
///
///   units[c].step · level[c](b[c]) · shared_level(mean b) · exp(shading·monomials(p)),
///
/// and which, once divided by that, has a stationary spectrum in each opponent plane.
struct NoiseModel {
  /// The root-mean-square deviation in the raster's units, or 0 if there is no noise.
  double sigma = 0;
  std::vector<ChannelNoise> channels;

  /// For noise that the channels have in common, as a camera's demosaicking leaves it. A curve for
  /// each channel would turn some of it into colour. Empty otherwise.
  Curve shared_level;
  Vector<float> shading;  ///< Empty if the position does not matter.

  /// One for each opponent plane. Empty for white noise of one level.
  std::vector<Spectrum> spectra;

  [[nodiscard]] bool is_white() const { return spectra.empty(); }
  [[nodiscard]] std::vector<arrays::Units> units() const;

  /// The factors that all channels share, for the mean brightness and the monomials of positions.
  [[nodiscard]] Eigen::ArrayXf shared_deviations(const Eigen::ArrayXf& brightness,
                                                 const Matrix<float>& monomials) const;

  /// All factors but the units. The brightness and the result have a column for each channel.
  [[nodiscard]] Eigen::ArrayXXf deviations(const Eigen::ArrayXXf& brightness,
                                           const Matrix<float>& monomials) const;
};

/// White noise of a known deviation in each channel, which may have been clipped.
NoiseModel white_noise(const arrays::Raster& raster, std::span<const Tones> tones,
                       std::span<const double> sigmas);

/// The monomials of degree 1 and 2, a row for each position. Those have a column for each axis, and
/// run from −1 to 1 over the array.
Matrix<float> monomials_of(const Eigen::ArrayXXf& positions);

/// The positions of all elements of a part, in an array whose extent on that grid is `sizes`.
Eigen::ArrayXXf positions_in(const arrays::Box& part, std::span<const float> sizes);

}  // namespace atomsmith::restoration
