#include "arrays/box.h"

#include <algorithm>
#include <cstdint>

namespace atomsmith::arrays {

Index Box::stride(int axis) const {
  Index product = 1;
  for (int faster = 0; faster < axis; ++faster) product *= ranges_[faster].size;
  return product;
}

int Box::shortest_side() const { return std::ranges::min(ranges_, {}, &Range::size).size; }

Index Box::line_in(const Box& other, Index line) const {
  Index found = 0;
  for (Index axis = 1, step = 1; axis < rank(); ++axis) {
    const auto [start, size] = ranges_[axis];
    found += step * other.ranges_[axis].mirrored(start + static_cast<int>(line % size));
    step *= other.ranges_[axis].size;
    line /= size;
  }
  return found;
}

Box Box::with(int axis, Range range) const {
  Box box = *this;
  box[axis] = range;
  return box;
}

Box Box::grown(int margin) const {
  Box box = *this;
  for (Range& range : box.ranges_) range = {range.start - margin, range.size + 2 * margin};
  return box;
}

Box Box::within(const Box& other) const {
  Box box = *this;
  for (int axis = 0; axis < rank(); ++axis) {
    const int start = std::max(box[axis].start, other[axis].start);
    box[axis] = {start, std::min(box[axis].end(), other[axis].end()) - start};
  }
  return box;
}

Box Box::halved() const {
  Box box = *this;
  for (Range& range : box.ranges_) {
    // A shift rounds down below zero too.
    range = {range.start >> 1, ((range.end() + 1) >> 1) - (range.start >> 1)};
  }
  return box;
}

std::vector<Box> Box::split(const std::vector<int>& counts) const {
  std::vector<Box> parts{*this};
  for (int axis = rank() - 1; axis >= 0; --axis) {
    const auto cut = [&](std::int64_t i) {
      return ranges_[axis].start + static_cast<int>(ranges_[axis].size * i / counts[axis]);
    };
    std::vector<Box> finer;
    for (const Box& part : parts) {
      for (int i = 0; i < counts[axis]; ++i) {
        finer.push_back(part.with(axis, {cut(i), cut(i + 1) - cut(i)}));
      }
    }
    parts = std::move(finer);
  }
  return parts;
}

std::vector<Box> Box::split(int side) const {
  std::vector<int> counts;
  for (const Range range : ranges_) counts.push_back((range.size + side - 1) / side);
  return split(counts);
}

}  // namespace atomsmith::arrays
