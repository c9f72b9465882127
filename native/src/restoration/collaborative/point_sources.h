#pragma once

#include "arrays/region.h"
#include "base/job.h"

namespace atomsmith::restoration {

/// The noisy plane less its estimate, but for what the estimate lost of stars and spots, which have
/// no similar patches to vouch for them. Noise strays no further than Gaussian noise would whose
/// deviations were `tail` times these.
arrays::Plane residual_without_spots(const arrays::Plane& noisy, arrays::Plane estimate,
                                     const arrays::Plane& deviations, float tail, const Job& job);

}  // namespace atomsmith::restoration
