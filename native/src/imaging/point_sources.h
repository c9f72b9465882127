#pragma once

#include "imaging/planes.h"

namespace atomsmith {

/// Gives back to an estimate what it lost of stars and spots, which have no similar patches to
/// vouch for them. The noise is white, of variance 1.
void keep_point_sources(const Plane& noisy, Plane& estimate);

}  // namespace atomsmith
