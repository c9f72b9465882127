#pragma once

#include "base/job.h"
#include "imaging/planes.h"

namespace atomsmith {

/// The noisy plane less its estimate, but for what the estimate lost of stars and spots, which have
/// no similar patches to vouch for them. The noise is white, of variance 1.
Plane noise_in(const Plane& noisy, Plane estimate, const Job& job);

}  // namespace atomsmith
