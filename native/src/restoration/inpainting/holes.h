#pragma once

#include <cstdint>

#include "arrays/box.h"
#include "atomsmith/image.h"

namespace atomsmith::restoration {

/// `holes(y, x)` is non-zero where a pixel is missing.
using Holes =
    Eigen::Array<std::uint8_t, Eigen::Dynamic, Eigen::Dynamic, Eigen::RowMajor | Eigen::DontAlign>;

/// The mask's alpha if that varies, or else its colours.
Holes holes_in(const ImageView<std::uint8_t>& mask);

/// The smallest rectangle around the holes in a part of the picture. It may be empty.
arrays::Box around_holes(const Holes& holes, const arrays::Box& part);

/// Whether some missing pixel has no known neighbour across or down, nor along one diagonal.
bool has_thick_hole(const Holes& holes);

}  // namespace atomsmith::restoration
