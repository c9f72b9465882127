#include "arrays/gaps.h"

#include <algorithm>
#include <cmath>
#include <limits>

namespace atomsmith::arrays {
namespace {

/// The values along an axis, as they are known and as they are being filled.
struct Track {
  const float* known;
  float* filled;
  float* distance;  ///< From each filled value to the edge that it was mirrored in.
  Index stride;
  int size;

  [[nodiscard]] bool is_gap(int i) const { return std::isnan(known[i * stride]); }

  /// Mirrors a run of known values into the gap on one side of it, where no edge is nearer.
  void mirror(Range run, int direction) const {
    int i = direction > 0 ? run.end() : run.start - 1;
    for (float away = 1; i >= 0 && i < size && is_gap(i); i += direction, ++away) {
      if (away >= distance[i * stride]) continue;
      distance[i * stride] = away;
      filled[i * stride] = known[(run.start + run.mirrored(i)) * stride];
    }
  }

  void fill() const {
    for (int i = 0; i < size; ++i) {
      const int start = i;
      while (i < size && !is_gap(i)) ++i;
      if (i == start) continue;
      for (const int direction : {-1, 1}) mirror({start, i - start}, direction);
    }
  }
};

/// Fills the gaps that are in line with a known value.
void mirror_into_gaps(Plane& plane, const Box& box) {
  const Plane known = plane;
  Plane distances = Plane::Constant(plane.rows(), plane.cols(), std::numeric_limits<float>::max());
  for (int axis = 0; axis < box.rank(); ++axis) {
    const Index stride = box.stride(axis);
    const int size = box[axis].size;
    for (Index track = 0; track < plane.size() / size; ++track) {
      const Index first = track / stride * stride * size + track % stride;
      Track{known.data() + first, plane.data() + first, distances.data() + first, stride, size}
          .fill();
    }
  }
}

}  // namespace

void fill_gaps(Region& region) {
  for (Plane& plane : region.planes) {
    // A sum finds a NaN at the speed of memory.
    for (int round = 0; std::isnan(plane.sum()); ++round) {
      if (round == region.box.rank()) {
        plane.setZero();
      } else {
        mirror_into_gaps(plane, region.box);
      }
    }
  }
}

}  // namespace atomsmith::arrays
