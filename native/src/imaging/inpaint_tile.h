#pragma once

#include <cstdint>

#include "base/job.h"
#include "imaging/holes.h"

namespace atomsmith::inpainting {

/// The context that a tile needs around the pixels that will be kept.
inline constexpr int kMargin = 8;

/// Smooths the first guess that the planes hold in their holes.
void smooth_tile(Planes& planes, const Holes& holes);

/// Improves that guess with a dictionary that starts as the DCT, and if asked to is `learned` from
/// the planes themselves. The job is only reported to.
void refine_tile(Planes& planes, const Holes& holes, bool learned, std::uint64_t seed,
                 const Job& job);

}  // namespace atomsmith::inpainting
