#pragma once

#include <span>

#include "restoration/noise/survey.h"

namespace atomsmith::restoration {

/// What the network says of one plane.
struct Prediction {
  std::array<float, kOctaves> density;     ///< Relative to that of the flat blocks.
  std::array<float, kOctaves> anisotropy;  ///< In the plane's orientation.

  // For the whole picture, from its first plane.
  Trust trust;             ///< How far to believe a level that was given full trust.
  float white_odds;        ///< The log odds that the noise is white, and of one level.
  float white_correction;  ///< The logarithm of its deviation if so, over the measured one.
};

/// Measures the noise of a picture that has no noise-free parts.
///
/// Even the flattest blocks hold some picture, the more the coarser the scale, and a texture may be
/// all that they hold. How much is noise is a regression on their statistics, by a small perceptron
/// that was fitted on simulated cameras and microscopes and on clean print and textures. The method
/// is our own. It is closest to the Noise Clinic of Lebrun, Colom and Morel (2015), which takes a
/// low percentile of the blocks' DCT at each scale as it stands.
NoiseModel estimate_noise(const arrays::Pyramid& pyramid, std::span<const Tones> tones,
                          const Job& job);

}  // namespace atomsmith::restoration
