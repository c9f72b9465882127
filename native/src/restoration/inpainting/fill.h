#pragma once

#include <cstdint>

#include "arrays/raster.h"
#include "restoration/inpainting/holes.h"
#include "restoration/inpainting/schedule.h"

namespace atomsmith::restoration {

/// Stores an estimate for each pixel in `holes`, all of which the raster must have as missing. Its
/// other missing pixels are not stored, and tell nothing about their neighbours.
///
/// It goes from coarse to fine. A picture of half the size, whose holes are half as wide, is filled
/// first. That gives the first guess, which each tile of the full size refines by sparse coding.
void fill_holes(const arrays::Raster& raster, const Holes& holes,
                const InpaintingSchedule& schedule, std::uint32_t seed, arrays::Target target,
                const Job& job);

}  // namespace atomsmith::restoration
