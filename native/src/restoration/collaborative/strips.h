#pragma once

#include "atomsmith/matrix.h"
#include "simd/padded.h"

namespace atomsmith::restoration {

/// The widest patch. Rows of pixels and strips need this many spare values after their end.
inline constexpr int kMaxPatchWidth = 16;

/// A block of pixels laid out so that every patch is one run of memory. Strip x holds columns x … x
/// + width − 1, row by row, and the patch at (x, y) is a run of values from its row y on. A run
/// that fills whole vectors may end in mid-row: 48 values are 7×7 without its last pixel.
struct StripLayout {
  int width;
  int cols;
  int rows;

  [[nodiscard]] int strips() const { return cols - width + 1; }
  [[nodiscard]] int strip_size() const {
    return static_cast<int>(simd::padded<float>(rows * width + kMaxPatchWidth));
  }
  [[nodiscard]] Index size() const { return Index{strips()} * strip_size(); }
  [[nodiscard]] int offset(int x, int y) const { return x * strip_size() + y * width; }
};

/// Copies each pixel to all its places in the strips.
void unfold(const StripLayout& layout, const float* pixels, Index stride, float* strips);

/// Adds to each pixel all its places in the strips, and clears those.
void fold(const StripLayout& layout, float* strips, float* pixels, Index stride);

}  // namespace atomsmith::restoration
