#include "restoration/collaborative/matching.h"

#include <algorithm>
#include <array>
#include <limits>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "restoration/collaborative/matching.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace atomsmith::restoration::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;
namespace {

// A key is the bits of a squared distance, with the candidate's place in the lowest ones. Keys
// order as integers, and no two are equal.
constexpr std::int32_t kPlaceBits = kSearchSide * kSearchSide - 1;
constexpr std::int32_t kDistanceBits = std::numeric_limits<std::int32_t>::max() & ~kPlaceBits;
constexpr hn::ScalableTag<float> kFloats;
constexpr hn::ScalableTag<std::int32_t> kKeys;
constexpr hn::ScalableTag<std::int16_t> kPixels;
constexpr int kLanes = hn::MaxLanes(kKeys);

/// The keys of one vector of candidates in each of kSearchBlockRows rows.
HWY_INLINE void measure_block(const Search& search, int row, int col, std::int32_t* keys) {
  const Index stride = search.stride;
  const auto* reference = search.corner + search.reference_row * stride + search.reference_col;
  const auto* candidates = search.corner + row * stride + col;
  hn::Vec<decltype(kKeys)> sums[kSearchBlockRows];
  for (auto& sum : sums) sum = hn::Zero(kKeys);
  for (int i = 0; i < search.patch_height; i += 2) {
    for (int j = i / 2 % 2; j < search.patch_width; j += 2) {
      const Index at = i * stride + j;
      const auto wanted = hn::BitCast(kPixels, hn::Set(kKeys, reference[at]));
      HWY_UNROLL(8)
      for (int r = 0; r < kSearchBlockRows; ++r) {
        const auto pairs = hn::BitCast(kPixels, hn::LoadU(kKeys, candidates + at + r * stride));
        const auto difference = hn::Sub(pairs, wanted);
        sums[r] = hn::Add(sums[r], hn::WidenMulPairwiseAdd(kKeys, difference, difference));
      }
    }
  }
  HWY_UNROLL(8)
  for (int r = 0; r < kSearchBlockRows; ++r) {
    // Above zero, so that the reference alone can be given a lower key.
    const auto distance = hn::ConvertTo(kFloats, hn::Or(sums[r], hn::Set(kKeys, 1)));
    const auto bits = hn::And(hn::BitCast(kKeys, distance), hn::Set(kKeys, kDistanceBits));
    const auto place = hn::Iota(kKeys, (row + r) * kSearchSide + col);
    hn::StoreU(hn::Or(bits, place), kKeys, keys + Index{r} * search.cols);
  }
}

HWY_INLINE int count_up_to(const std::int32_t* keys, int size, std::int32_t bound) {
  auto counts = hn::Zero(kKeys);
  for (int i = 0; i < size; i += kLanes) {
    const auto below = hn::Lt(hn::LoadU(kKeys, keys + i), hn::Set(kKeys, bound + 1));
    counts = hn::Sub(counts, hn::VecFromMask(kKeys, below));
  }
  return hn::ReduceSum(kKeys, counts);
}

/// Moves the keys up to `bound` to the front, and fills up their last vector with larger ones.
HWY_INLINE int keep_up_to(std::int32_t* keys, int size, std::int32_t bound) {
  const auto above = hn::Set(kKeys, bound + 1);
  int kept = 0;
  for (int i = 0; i < size; i += kLanes) {
    const auto some = hn::LoadU(kKeys, keys + i);
    const auto below = hn::Lt(some, above);
    // Narrow vectors mostly hold none, and have no quick way to compress.
    if (kLanes <= 4 && hn::AllFalse(kKeys, below)) continue;
    hn::StoreU(hn::Compress(some, below), kKeys, keys + kept);
    kept += static_cast<int>(hn::CountTrue(kKeys, below));
  }
  hn::StoreU(above, kKeys, keys + kept);
  return kept;
}

/// A bound is above `low`, and at most `high`.
struct Range {
  std::int32_t low;
  std::int32_t high;
};

/// Narrows the range until `count` keys meet its top, or up to `slack` more.
HWY_INLINE void bisect(const std::int32_t* keys, int size, int count, int slack, Range& range) {
  for (int within = size; within < count || within > count + slack;) {
    const std::int32_t middle = range.low + (range.high - range.low) / 2;
    within = count_up_to(keys, size, middle);
    range.low = within < count ? middle : range.low;
    range.high = within < count ? range.high : middle;
  }
}

/// Moves the `count` smallest keys to the front.
HWY_NOINLINE void keep_smallest(std::int32_t* keys, int size, int count, int reference) {
  // The reference's key is far below the others, and would only widen the range to bisect.
  const std::int32_t place = keys[reference] & kPlaceBits;
  keys[reference] = keys[reference ^ 1];
  // Deal the keys into piles. A bound that `count` of their minima meet lets few other keys pass.
  // Their number keeps a column of the window, whose patches are alike, out of one pile.
  constexpr int kExtraPiles = 3 * kSearchBlockCols;
  const int piles = std::min(2 * count + kExtraPiles, size);
  std::array<std::int32_t, 2 * kMostMatches + kExtraPiles> minima;
  auto lowest = hn::LoadU(kKeys, keys);
  auto highest = hn::Zero(kKeys);
  for (int pile = 0; pile < piles; pile += kLanes) {
    auto least = hn::LoadU(kKeys, keys + pile);
    for (int i = pile + piles; i < size; i += piles)
      least = hn::Min(least, hn::LoadU(kKeys, keys + i));
    hn::StoreU(least, kKeys, &minima[pile]);
    lowest = hn::Min(lowest, least);
    highest = hn::Max(highest, least);
  }
  keys[reference] = place;
  const std::int32_t low = hn::ReduceMin(kKeys, lowest) - 1;
  Range range{low, hn::ReduceMax(kKeys, highest)};
  bisect(minima.data(), piles, count, count / 2, range);
  size = keep_up_to(keys, size, range.high);
  range.low = low;
  bisect(keys, size, count, 0, range);
  keep_up_to(keys, size, range.high);
}

}  // namespace

HWY_NOINLINE void pair_up(const float* upper, const float* lower, Index count,
                          std::int32_t* pairs) {
  const auto levels = [](const float* pixels) HWY_ATTR {
    return hn::NearestInt(hn::Mul(hn::LoadU(kFloats, pixels), hn::Set(kFloats, kSearchLevels)));
  };
  for (Index x = 0; x < count; x += kLanes) {
    const auto low = hn::And(levels(upper + x), hn::Set(kKeys, 0xFFFF));
    hn::StoreU(hn::Or(low, hn::ShiftLeft<16>(levels(lower + x))), kKeys, pairs + x);
  }
}

HWY_NOINLINE void find_matches(const Search& search, int count, std::int32_t* matches) {
  for (int row = 0; row < search.rows; row += kSearchBlockRows) {
    for (int col = 0; col < search.cols; col += kLanes) {
      measure_block(search, row, col, matches + Index{row} * search.cols + col);
    }
  }
  keep_smallest(matches, search.rows * search.cols, count,
                search.reference_row * search.cols + search.reference_col);
  for (int i = 0; i < count; ++i) matches[i] &= kPlaceBits;
}

}  // namespace atomsmith::restoration::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace atomsmith::restoration {

HWY_EXPORT(pair_up);
HWY_EXPORT(find_matches);

void pair_up(const float* upper, const float* lower, Index count, std::int32_t* pairs) {
  HWY_DYNAMIC_DISPATCH(pair_up)(upper, lower, count, pairs);
}

void find_matches(const Search& search, int count, std::int32_t* matches) {
  HWY_DYNAMIC_DISPATCH(find_matches)(search, count, matches);
}

}  // namespace atomsmith::restoration
#endif
