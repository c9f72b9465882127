#pragma once

#include <span>

#include "base/job.h"
#include "imaging/planes.h"
#include "imaging/presets.h"

namespace atomsmith {

/// The least width and height of the planes that `refine` takes.
inline constexpr int kMinRefinedSide = 32;

/// Improves the estimate of a picture with white noise of variance 1, a pass at a time. Patches are
/// matched on the first plane, and filtered on all planes jointly. The planes show `part`.
/// Passing the same `memory` for each section saves touching fresh pages, a tenth of a quick pass.
void refine(const Planes& noisy, Rect part, Planes& estimate, std::span<const Pass> passes,
            kernels::Scratch<float>& memory, const Job& job);

}  // namespace atomsmith
