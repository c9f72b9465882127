#include "restoration/inpainting/holes.h"

#include <algorithm>

namespace atomsmith::restoration {

Holes holes_in(const ImageView<std::uint8_t>& mask) {
  const Eigen::Map<const Holes> samples(mask.data.data(), Index{mask.width} * mask.height,
                                        mask.channels);
  Holes holes(mask.height, mask.width);
  auto pixels =
      Eigen::Map<Eigen::Array<std::uint8_t, Eigen::Dynamic, 1>>(holes.data(), holes.size());
  const auto last = samples.col(mask.channels - 1);
  if (mask.channels == 1) {
    std::ranges::copy(mask.data, holes.data());
  } else if (mask.channels % 2 == 0 && (last != last(0)).any()) {
    pixels = last;
  } else {
    pixels = samples.leftCols(mask.channels < 3 ? 1 : 3).rowwise().maxCoeff();
  }
  return holes;
}

arrays::Box around_holes(const Holes& holes, const arrays::Box& part) {
  const arrays::Range across = part[arrays::kX];
  const arrays::Range down = part[arrays::kY];
  int left = across.end(), right = 0, top = down.end(), bottom = 0;
  for (int y = down.start; y < down.end(); ++y) {
    if (holes.row(y).segment(across.start, across.size).maxCoeff() == 0) continue;
    top = std::min(top, y);
    bottom = y + 1;
    for (int x = across.start; x < across.end(); ++x) {
      if (holes(y, x) == 0) continue;
      left = std::min(left, x);
      right = std::max(right, x + 1);
    }
  }
  return {{left, right - left}, {top, bottom - top}};
}

bool has_thick_hole(const Holes& holes) {
  const auto at = [&](Index dy, Index dx) {
    return holes.block(1 + dy, 1 + dx, holes.rows() - 2, holes.cols() - 2);
  };
  const auto line = [&](Index dy, Index dx) { return at(dy, dx).min(at(-dy, -dx)); };
  return at(0, 0).min(line(0, 1)).min(line(1, 0)).min(line(1, 1)).any();
}

}  // namespace atomsmith::restoration
