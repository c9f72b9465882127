#pragma once

#include <cstdint>
#include <string>

#include "base/job.h"
#include "imaging/planes.h"
#include "imaging/presets.h"

namespace atomsmith {

// Both functions take planes with white noise of variance 1, which are no smaller than a patch.

/// Learns atoms of 8×8 pixels from the patches that stand out from the noise, starting from the
/// overcomplete DCT. The algorithm "dct" stops there.
Matrix<float> learn_patch_dictionary(const Planes& noisy, const FirstPass& pass,
                                     const std::string& algorithm, std::uint32_t seed,
                                     const Job& job);

/// Codes a grid of each plane's patches down to the noise, and averages them. The planes show
/// `part`.
Planes first_estimate(const Planes& noisy, Rect part, const Matrix<float>& dictionary,
                      const FirstPass& pass, const Job& job);

}  // namespace atomsmith
