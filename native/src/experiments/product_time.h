#pragma once

#include "atomsmith/matrix.h"

namespace atomsmith::experiments {

/// One thread's time for the bare product DᵀX, in tiles that stay in the cache. No coder that
/// correlates every signal with every atom can be faster, so it serves as a unit on any machine.
template <class T>
double product_seconds(Index length, Index atoms, double signals);

/// G: that time in float for the 8×8 patches of 512×512 pixels and 256 atoms.
inline double picture_product_seconds() { return product_seconds<float>(64, 256, 505 * 505); }

}  // namespace atomsmith::experiments
