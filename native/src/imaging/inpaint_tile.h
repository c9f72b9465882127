#pragma once

#include <cstdint>

#include "base/job.h"
#include "imaging/planes.h"

namespace atomsmith::inpainting {

/// `holes(y, x)` is non-zero where a pixel is missing.
using Holes =
    Eigen::Array<std::uint8_t, Eigen::Dynamic, Eigen::Dynamic, Eigen::RowMajor | Eigen::DontAlign>;

/// The context that a tile needs around the pixels that will be kept.
inline constexpr int kMargin = 8;

/// Smooths the first guess that the planes hold in their holes.
void smooth_tile(Planes& planes, const Holes& holes);

/// Improves that guess with a dictionary that starts as the DCT, and if asked to is `learned` from
/// the planes themselves. The job is only reported to.
void refine_tile(Planes& planes, const Holes& holes, bool learned, std::uint64_t seed,
                 const Job& job);

}  // namespace atomsmith::inpainting
