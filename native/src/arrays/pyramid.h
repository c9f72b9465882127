#pragma once

#include <span>
#include <vector>

#include "arrays/raster.h"

namespace atomsmith::arrays {

/// A raster, as level 0, and copies of it at half, a quarter, … of its size along every axis. A
/// coarser value is a weighted mean of finer ones, and is missing where all that it covers is.
class Pyramid {
 public:
  /// Up to `levels` levels, but no copy with a side below `least_side`. The copies are kept in
  /// `units`, one for each channel, which only decide their precision.
  Pyramid(Raster raster, std::vector<Units> units, int levels, int least_side, const Job& job);

  [[nodiscard]] const Raster& raster() const { return raster_; }
  [[nodiscard]] int levels() const { return 1 + static_cast<int>(copies_.size()); }
  [[nodiscard]] Box box(int level) const {
    return level == 0 ? raster_.box() : copies_[level - 1].box;
  }

  /// A part of a level, mirrored where it reaches past an edge. The units need the same origins.
  [[nodiscard]] Region read(int level, const Box& part, std::span<const Units> units) const;

 private:
  [[nodiscard]] Region halve(int level, const Box& part) const;

  Raster raster_;
  std::vector<Units> units_;
  std::vector<Region> copies_;
};

}  // namespace atomsmith::arrays
