#include "arrays/pyramid.h"

#include <cmath>

#include "arrays/filters.h"
#include "arrays/gaps.h"
#include "arrays/tiles.h"

namespace atomsmith::arrays {
namespace {

/// Sets to NaN each value of `half` for which `fine`, which shows twice its box, has only NaN.
void keep_gaps(const Region& fine, Region& half) {
  for (Index c = 0; c < half.channels(); ++c) {
    Plane kept = Plane::Constant(half.box.lines(), half.box[0].size, NAN);
    for (Index line = 0; line < fine.box.lines(); ++line) {
      Index row = 0;
      for (int axis = 1; axis < fine.box.rank(); ++axis) {
        const int position = fine.box.position(line * fine.box[0].size, axis) / 2;
        row += (position - half.box[axis].start) * half.box.stride(axis) / half.box[0].size;
      }
      for (Index x = 0; x < fine.box[0].size; ++x) {
        if (!std::isnan(fine.planes[c](line, x))) kept(row, x / 2) = half.planes[c](row, x / 2);
      }
    }
    half.planes[c] = std::move(kept);
  }
}

}  // namespace

Pyramid::Pyramid(Raster raster, std::vector<Units> units, int levels, int least_side,
                 const Job& job)
    : raster_(std::move(raster)), units_(std::move(units)) {
  for (int finer = 0; finer + 1 < levels; ++finer) {
    const Box half = box(finer).halved();
    if (half.shortest_side() < least_side) break;
    copies_.push_back(assemble(half, std::ssize(units_), finer == 0 ? job : job.at_end(),
                               [&](const Box& slab) { return halve(finer, slab); }));
  }
}

Region Pyramid::halve(int level, const Box& part) const {
  Box covered = part;
  for (int axis = 0; axis < part.rank(); ++axis) {
    covered[axis] = {2 * part[axis].start, 2 * part[axis].size};
  }
  Region fine = read(level, covered.grown(kHalvingReach), units_);
  if (!raster_.has_gaps()) return halved(fine, part);
  const Region with_gaps = fine.cut(covered);
  fill_gaps(fine);
  Region half = halved(fine, part);
  keep_gaps(with_gaps, half);
  return half;
}

Region Pyramid::read(int level, const Box& part, std::span<const Units> units) const {
  if (level == 0) return raster_.read(part, units);
  Region region = copies_[level - 1].cut(part);
  for (Index c = 0; c < region.channels(); ++c) {
    const auto ratio = static_cast<float>(units_[c].step / units[c].step);
    region.planes[c] =
        region.planes[c].unaryExpr([&](float value) { return units[c].limited(value * ratio); });
  }
  return region;
}

}  // namespace atomsmith::arrays
