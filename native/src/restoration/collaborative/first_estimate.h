#pragma once

#include <cstdint>
#include <string>

#include "arrays/region.h"
#include "base/job.h"
#include "restoration/collaborative/recipe.h"

namespace atomsmith::restoration {

// Both functions take planes with white noise of about variance 1, which are no smaller than a
// patch.

/// Learns atoms of 8×8 pixels from the patches that stand out from the noise, starting from the
/// overcomplete DCT. The algorithm "dct" stops there.
Matrix<float> learn_patch_dictionary(const arrays::Planes& noisy, const FirstEstimate& first,
                                     const std::string& algorithm, std::uint32_t seed,
                                     const Job& job);

/// Codes a grid of each plane's patches down to the noise, and averages them, as Elad and
/// Aharon (2006) do. `deviations` has that of the noise at each pixel.
arrays::Planes first_estimate(const arrays::Region& noisy, const arrays::Plane& deviations,
                              const Matrix<float>& dictionary, const FirstEstimate& first,
                              const Job& job);

}  // namespace atomsmith::restoration
