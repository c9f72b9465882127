#pragma once

#include <vector>

#include "arrays/box.h"
#include "base/job.h"

namespace atomsmith::arrays {

/// One channel of a box, with a row for each of its lines. In a picture that is `plane(y, x)`.
using Plane =
    Eigen::Array<float, Eigen::Dynamic, Eigen::Dynamic, Eigen::RowMajor | Eigen::DontAlign>;
using Planes = std::vector<Plane>;

/// The values in a box, in any number of channels. NaN stands for a missing one.
struct Region {
  Box box;
  Planes planes;

  /// With values that are not yet set.
  static Region blank(const Box& box, Index channels);

  [[nodiscard]] Index channels() const { return std::ssize(planes); }

  /// Any part of it, mirrored where that reaches past an edge.
  [[nodiscard]] Region cut(const Box& part) const;

  /// Copies in a region that lies within it. Threads may paste disjoint parts at once.
  void paste(const Region& part);
};

/// Channel i ← Σⱼ mixing(i, j)·channel j.
void mix_channels(Planes& planes, const Matrix<float>& mixing, const Job& job = {});

/// The DCT across channels, which turns red, green and blue into the opponent colours: brightness,
/// red − blue and magenta − green. It is orthonormal, so white noise stays white.
void to_opponent(Planes& planes, const Job& job = {});
void from_opponent(Planes& planes, const Job& job = {});

}  // namespace atomsmith::arrays
