#pragma once

#include <array>
#include <cmath>
#include <numbers>

#include "atomsmith/matrix.h"
#include "kernels/padded.h"

namespace atomsmith {

/// The orthonormal cosine transform, with one frequency in each row.
inline kernels::Padded<float> cosine_transform(int size) {
  kernels::Padded<float> transform(size, size);
  for (int i = 0; i < size; ++i) {
    for (int k = 0; k < size; ++k) {
      transform(k, i) = static_cast<float>(std::sqrt((k == 0 ? 1.0 : 2.0) / size) *
                                           std::cos(std::numbers::pi * (i + 0.5) * k / size));
    }
  }
  return transform;
}

/// Turns red, green and blue into brightness, red − blue and magenta − green, or back. The map is
/// orthonormal, so it leaves white noise as it is. One plane stays as it is too.
template <class Arrays>
void change_colours(Arrays& planes, bool back = false) {
  if (planes.size() != 3) return;
  Eigen::Matrix3f map = Eigen::Matrix3f{{1, 1, 1}, {1, 0, -1}, {1, -2, 1}}.rowwise().normalized();
  if (back) map.transposeInPlace();
  const std::array<float*, 3> values{planes[0].data(), planes[1].data(), planes[2].data()};
  for (Index i = 0, size = planes[0].size(); i < size; ++i) {
    const std::array old{values[0][i], values[1][i], values[2][i]};
    for (int c = 0; c < 3; ++c) {
      values[c][i] = map(c, 0) * old[0] + map(c, 1) * old[1] + map(c, 2) * old[2];
    }
  }
}

}  // namespace atomsmith
