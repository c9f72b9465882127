#pragma once

#include <cstdint>
#include <span>

#include "atomsmith/image.h"
#include "imaging/planes.h"

namespace atomsmith {

/// `holes(y, x)` is non-zero where a pixel is missing.
using Holes =
    Eigen::Array<std::uint8_t, Eigen::Dynamic, Eigen::Dynamic, Eigen::RowMajor | Eigen::DontAlign>;

/// The mask's alpha if that varies, or else its colours.
Holes holes_in(const ImageView<std::uint8_t>& mask);

inline std::span<const std::uint8_t> flat(const Holes& holes) {
  return {holes.data(), static_cast<std::size_t>(holes.size())};
}

/// The smallest rectangle around the holes in a part of the picture. It may be empty.
Rect around_holes(const Holes& holes, Rect part);

/// Whether some missing pixel has no known neighbour across or down, nor along one diagonal.
bool has_thick_hole(const Holes& holes);

}  // namespace atomsmith
