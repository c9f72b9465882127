#pragma once

#include "restoration/noise/model.h"

namespace atomsmith::restoration {

/// The variance-stabilising transform f(b) = ∫ db / √(level(b)² + floor·photon²), with f(0) = 0.
/// For Poisson noise and a floor of ⅜ it is Anscombe's.
Curve stabiliser(const ChannelNoise& noise, float floor);

/// From the mean of clipped samples of white noise to the value that they had before the noise.
Curve unclipping(const ChannelNoise& noise);

}  // namespace atomsmith::restoration
