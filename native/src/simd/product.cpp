#include "simd/product.h"

#include <algorithm>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "simd/product.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace atomsmith::simd::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

// The sums of a tile fill the registers that one column of A and one value of B leave free.
constexpr bool kManyRegisters = HWY_MAX_BYTES >= 64 || HWY_ARCH_ARM_A64;
constexpr int kTileVectors = kManyRegisters ? 4 : 2;
constexpr int kTileCols = kManyRegisters || HWY_NATIVE_FMA ? 6 : 4;

/// kVectors vectors of kCols columns of the product, from (row, col) on, over terms [first, end).
template <int kVectors, int kCols, class T>
HWY_INLINE void multiply_tile(const Product<T> p, Index row, Index col, Index first, Index end) {
  const hn::ScalableTag<T> d;
  const Index lanes = hn::Lanes(d);
  T* const out = p.out + col * p.out_stride + row;
  hn::Vec<decltype(d)> sums[kCols][kVectors];
  HWY_UNROLL(8)
  for (int j = 0; j < kCols; ++j) {
    HWY_UNROLL(8)
    for (int v = 0; v < kVectors; ++v) {
      sums[j][v] =
          p.add || first > 0 ? hn::Load(d, out + j * p.out_stride + v * lanes) : hn::Zero(d);
    }
  }
  const T* a = p.a + first * p.a_stride + row;
  const T* b = &p.b(first, col);
  for (Index m = first; m < end; ++m, a += p.a_stride, b += p.b.row_stride) {
    HWY_UNROLL(8)
    for (int j = 0; j < kCols; ++j) {
      const auto factor = hn::Set(d, b[j * p.b.col_stride]);
      HWY_UNROLL(8)
      for (int v = 0; v < kVectors; ++v) {
        sums[j][v] = hn::MulAdd(hn::Load(d, a + v * lanes), factor, sums[j][v]);
      }
    }
  }
  HWY_UNROLL(8)
  for (int j = 0; j < kCols; ++j) {
    HWY_UNROLL(8)
    for (int v = 0; v < kVectors; ++v) hn::Store(sums[j][v], d, out + j * p.out_stride + v * lanes);
  }
}

/// Columns [first, end) of the rows from `row` on, in strips of kVectors vectors and then in
/// narrower ones. A strip stays in the first-level cache while it meets every column of B.
template <int kVectors, int kCols, class T>
HWY_NOINLINE void multiply_strips(const Product<T>& product, Index row, Index first, Index end) {
  constexpr Index kDepth = 128;
  const Product<T> p = product;
  const Index width = kVectors * hn::Lanes(hn::ScalableTag<T>());
  const Index rows = hwy::RoundUpTo(p.rows, width / kVectors);
  for (; row + width <= rows; row += width) {
    for (Index m = 0; m < p.depth; m += kDepth) {
      for (Index col = first; col < end; col += kCols) {
        multiply_tile<kVectors, kCols>(p, row, col, m, std::min(m + kDepth, p.depth));
      }
    }
  }
  if constexpr (kVectors > 1) {
    if (row < rows) multiply_strips<kVectors / 2, kCols>(product, row, first, end);
  }
}

template <class T>
void multiply_all(const Product<T>& product) {
  const Index tiled = product.count - product.count % kTileCols;
  if (tiled > 0) multiply_strips<kTileVectors, kTileCols>(product, 0, 0, tiled);
  const Index paired = product.count - product.count % 2;
  if (tiled < paired) multiply_strips<4, 2>(product, 0, tiled, paired);
  if (paired < product.count) multiply_strips<8, 1>(product, 0, paired, product.count);
}

}  // namespace atomsmith::simd::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace atomsmith::simd {

template <class T>
void multiply(const Product<T>& product) {
  HWY_EXPORT_AND_DYNAMIC_DISPATCH_T(multiply_all<T>)(product);
}

template void multiply(const Product<float>&);
template void multiply(const Product<double>&);

}  // namespace atomsmith::simd
#endif
