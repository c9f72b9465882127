#pragma once

#include <initializer_list>
#include <vector>

#include "atomsmith/matrix.h"

namespace atomsmith::arrays {

/// The positions start … start + size − 1 along one axis.
struct Range {
  int start = 0;
  int size = 0;

  [[nodiscard]] int end() const { return start + size; }

  /// How far into the range lies what `position` shows, when the range is mirrored at its ends.
  [[nodiscard]] int mirrored(int position) const {
    const int offset = position - start;
    if (offset >= 0 && offset < size) return offset;
    const int phase = (offset % (2 * size) + 2 * size) % (2 * size);
    return phase < size ? phase : 2 * size - 1 - phase;
  }

  bool operator==(const Range&) const = default;
};

/// A picture's axes.
inline constexpr int kX = 0;
inline constexpr int kY = 1;

/// A part of an array of any rank. Axis 0 runs fastest in memory, and a run along it is a line.
class Box {
 public:
  Box() = default;
  Box(std::initializer_list<Range> ranges) : ranges_(ranges) {}

  [[nodiscard]] int rank() const { return static_cast<int>(ranges_.size()); }
  Range& operator[](int axis) { return ranges_[axis]; }
  const Range& operator[](int axis) const { return ranges_[axis]; }
  bool operator==(const Box&) const = default;

  /// The distance in memory between neighbours along an axis.
  [[nodiscard]] Index stride(int axis) const;
  [[nodiscard]] Index count() const { return stride(rank()); }
  [[nodiscard]] Index lines() const { return count() / ranges_[0].size; }
  [[nodiscard]] int shortest_side() const;

  /// The position along an axis of the element that is stored at `index`.
  [[nodiscard]] int position(Index index, int axis) const {
    return ranges_[axis].start + static_cast<int>(index / stride(axis) % ranges_[axis].size);
  }

  /// The line of `other` that shows one of this box's lines, mirrored if that lies outside it.
  [[nodiscard]] Index line_in(const Box& other, Index line) const;

  [[nodiscard]] Box with(int axis, Range range) const;
  [[nodiscard]] Box grown(int margin) const;

  /// Its part within another box, which it must meet.
  [[nodiscard]] Box within(const Box& other) const;

  /// What covers it on a grid of half the size, whose element i stands for 2i and 2i + 1.
  [[nodiscard]] Box halved() const;

  /// Nearly equal parts, `counts[axis]` along each axis, with axis 0 counted fastest.
  [[nodiscard]] std::vector<Box> split(const std::vector<int>& counts) const;

  /// The fewest such parts with no side above `side`.
  [[nodiscard]] std::vector<Box> split(int side) const;

 private:
  std::vector<Range> ranges_;
};

}  // namespace atomsmith::arrays
