#pragma once

#include <algorithm>
#include <limits>
#include <vector>

#include "arrays/region.h"

namespace atomsmith::restoration {

/// The polyline through at least two points of rising x. It goes on straight beyond both ends.
struct Curve {
  std::vector<float> xs;
  std::vector<float> ys;

  [[nodiscard]] bool empty() const { return xs.empty(); }

  void add(float x, float y) {
    xs.push_back(x);
    ys.push_back(y);
  }

  [[nodiscard]] Curve inverse() const { return {ys, xs}; }

  [[nodiscard]] float slope(std::size_t segment) const {
    const float width = xs[segment + 1] - xs[segment];
    // Far from zero, rounding can make two points meet.
    return width > 0 ? (ys[segment + 1] - ys[segment]) / width : 0;
  }

  float operator()(float x) const {
    const std::size_t i = std::upper_bound(xs.begin() + 1, xs.end() - 1, x) - xs.begin() - 1;
    const std::size_t nearer = x - xs[i] < xs[i + 1] - x ? i : i + 1;
    return ys[nearer] + slope(i) * (x - xs[nearer]);
  }

  /// Maps every value. Adding up the segments needs no search, and so is done in vectors.
  void apply(Eigen::Ref<arrays::Plane> plane) const {
    constexpr float kFar = std::numeric_limits<float>::max();
    arrays::Plane sum(1, plane.cols());
    for (auto row : plane.rowwise()) {
      sum = (*this)(0);
      for (std::size_t i = 0; i + 1 < xs.size(); ++i) {
        const float from = i == 0 ? -kFar : xs[i];
        const float to = i + 2 == xs.size() ? kFar : xs[i + 1];
        sum += slope(i) * (row.max(from).min(to) - std::clamp(0.0F, from, to));
      }
      row = sum;
    }
  }
};

}  // namespace atomsmith::restoration
