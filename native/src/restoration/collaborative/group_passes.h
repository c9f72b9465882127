#pragma once

#include <span>

#include "arrays/region.h"
#include "base/job.h"
#include "restoration/collaborative/recipe.h"
#include "simd/padded.h"

namespace atomsmith::restoration {

/// The least width and height of the planes that `refine` takes.
inline constexpr int kMinRefinedSide = 32;

/// Improves the estimate of a picture whose noise has these deviations, of about 1, a pass at a
/// time. Patches are matched on the first plane, and filtered on all planes jointly. `correlation`
/// goes from 0 for each pass's white tuning to 1 for its correlated one.
///
/// Returns the number of atoms in all groups, which the time follows. Passing the same `memory` for
/// each section saves touching fresh pages, a tenth of a quick pass.
Index refine(const arrays::Region& noisy, const arrays::Plane& deviations, arrays::Planes& estimate,
             std::span<const Pass> passes, float correlation, simd::Scratch<float>& memory,
             const Job& job);

}  // namespace atomsmith::restoration
