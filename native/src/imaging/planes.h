#pragma once

#include <algorithm>
#include <vector>

#include "atomsmith/matrix.h"

namespace atomsmith {

/// One channel of a picture: `plane(y, x)`, stored row by row.
using Plane =
    Eigen::Array<float, Eigen::Dynamic, Eigen::Dynamic, Eigen::RowMajor | Eigen::DontAlign>;

/// One plane for grey, three for colour.
using Planes = std::vector<Plane>;

struct Rect {
  int x = 0;
  int y = 0;
  int width = 0;
  int height = 0;

  /// The first column and row beyond it.
  [[nodiscard]] int right() const { return x + width; }
  [[nodiscard]] int bottom() const { return y + height; }

  /// Its part within another rectangle, which it must meet.
  [[nodiscard]] Rect within(Rect other) const {
    const int left = std::max(x, other.x);
    const int top = std::max(y, other.y);
    return {left, top, std::min(right(), other.right()) - left,
            std::min(bottom(), other.bottom()) - top};
  }

  [[nodiscard]] Rect grown(int margin) const {
    return {x - margin, y - margin, width + 2 * margin, height + 2 * margin};
  }
};

/// The place in [0, size) that `position` shows when a picture is mirrored at its edges.
inline int mirrored(int position, int size) {
  const int period = 2 * size;
  const int phase = (position % period + period) % period;
  return phase < size ? phase : period - 1 - phase;
}

}  // namespace atomsmith
