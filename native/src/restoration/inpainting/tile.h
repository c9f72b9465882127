#pragma once

#include <cstdint>

#include "arrays/region.h"
#include "base/job.h"
#include "restoration/inpainting/holes.h"
#include "restoration/inpainting/schedule.h"

namespace atomsmith::restoration {

/// The context that a tile needs around the pixels that will be kept.
inline constexpr int kTileMargin = 8;

/// Smooths the first guess that the planes hold in their holes.
void smooth_tile(arrays::Planes& planes, const Holes& holes);

/// Improves that guess with a dictionary that starts as the DCT, and if asked to is `learned` from
/// the planes themselves. Each round codes some patches, and moves the missing pixels to the mean
/// of their estimates, while the threshold on coefficients falls:
///
///   w ← argmin ‖x − Dw‖² + threshold²·‖w‖₀,   x ← x + over_relaxation·(Dw − x) in the holes
///
/// Cost: about one code for each pixel near a hole. The method is our own, and closest to the
/// iterated denoising of Guleryuz (2006). The job is only reported to.
void refine_tile(arrays::Planes& planes, const Holes& holes, bool learned,
                 const InpaintingSchedule& schedule, std::uint64_t seed, const Job& job);

}  // namespace atomsmith::restoration
