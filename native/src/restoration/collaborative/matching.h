#pragma once

#include <cstdint>

#include "atomsmith/matrix.h"

namespace atomsmith::restoration {

/// A search covers whole blocks of this many candidates across and down.
inline constexpr int kSearchBlockCols = 16;
inline constexpr int kSearchBlockRows = 8;

/// The most candidates across or down. A match is `row * kSearchSide + col`.
inline constexpr int kSearchSide = 64;

/// The most matches of one search, whose number is a multiple of 16.
inline constexpr int kMostMatches = 64;

/// Patches are compared in 16 bits, in steps of which this many make 1. The sums wrap around at
/// distances of a few hundred a pixel, which is no match either way.
inline constexpr float kSearchLevels = 32;

/// Writes each pixel of a row and the one below it as a pair, for `count` rounded up to 16.
void pair_up(const float* upper, const float* lower, Index count, std::int32_t* pairs);

/// A window of candidate patches, one of which is the reference that they are compared with.
struct Search {
  const std::int32_t* corner;  ///< The first pair of the first candidate.
  Index stride;
  int cols;
  int rows;
  int reference_col;
  int reference_row;
  int patch_width;
  int patch_height;  ///< Even. Half of the patch's pixels are compared, in a brick pattern.
};

/// Writes the `count` candidates nearest to the reference, which is always among them, to the
/// start of `matches`. That needs room for cols·rows + 16 values.
void find_matches(const Search& search, int count, std::int32_t* matches);

}  // namespace atomsmith::restoration
