#pragma once

#include "arrays/region.h"

namespace atomsmith::arrays {

/// Replaces each NaN with its mirror image in the nearest edge of its gap, along whichever axis has
/// that edge. Filters then see a gap as they see the end of the array, and the noise that it is
/// filled with is like that around it. A channel with no known value becomes 0.
void fill_gaps(Region& region);

}  // namespace atomsmith::arrays
