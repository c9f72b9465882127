// The matrix product, for kernels to inline. Compiled once for each target.
#if defined(ATOMSMITH_PRODUCT_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef ATOMSMITH_PRODUCT_INL_H
#undef ATOMSMITH_PRODUCT_INL_H
#else
#define ATOMSMITH_PRODUCT_INL_H
#endif

#include <hwy/highway.h>

#include <algorithm>

#include "kernels/padded.h"

HWY_BEFORE_NAMESPACE();
namespace atomsmith::kernels::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

// The sums of a tile fill the registers that one column of A and one value of B leave free.
inline constexpr bool kManyRegisters = HWY_MAX_BYTES >= 64 || HWY_ARCH_ARM_A64;
inline constexpr int kTileVectors = kManyRegisters ? 4 : 2;
inline constexpr int kTileCols = kManyRegisters || HWY_NATIVE_FMA ? 6 : 4;

/// kVectors vectors of kCols columns of A·B, over `depth` terms.
template <int kVectors, int kCols, class T>
HWY_INLINE void multiply_tile(const T* a, Index stride, Strided<T> b, Index depth, bool resume,
                              T* out) {
  const hn::ScalableTag<T> d;
  const Index lanes = hn::Lanes(d);
  hn::Vec<decltype(d)> sums[kCols][kVectors];
  HWY_UNROLL(8)
  for (int j = 0; j < kCols; ++j) {
    HWY_UNROLL(8)
    for (int v = 0; v < kVectors; ++v) {
      sums[j][v] = resume ? hn::Load(d, out + j * stride + v * lanes) : hn::Zero(d);
    }
  }
  for (Index m = 0; m < depth; ++m, a += stride) {
    HWY_UNROLL(8)
    for (int j = 0; j < kCols; ++j) {
      const auto factor = hn::Set(d, b(m, j));
      HWY_UNROLL(8)
      for (int v = 0; v < kVectors; ++v) {
        sums[j][v] = hn::MulAdd(hn::Load(d, a + v * lanes), factor, sums[j][v]);
      }
    }
  }
  HWY_UNROLL(8)
  for (int j = 0; j < kCols; ++j) {
    HWY_UNROLL(8)
    for (int v = 0; v < kVectors; ++v) hn::Store(sums[j][v], d, out + j * stride + v * lanes);
  }
}

/// Rows from `row` on, in strips of kVectors vectors and then in narrower ones. A strip stays in
/// the first-level cache while it meets every column of B.
template <int kVectors, int kCols, class T>
HWY_NOINLINE void multiply_strips(const Padded<T>& a, Index row, Strided<T> b, Index count,
                                  T* out) {
  constexpr Index kDepth = 128;
  const Index width = kVectors * hn::Lanes(hn::ScalableTag<T>());
  const Index rows = hwy::RoundUpTo(a.rows(), width / kVectors);
  const Index stride = a.stride();
  for (; row + width <= rows; row += width) {
    for (Index m = 0; m < a.cols(); m += kDepth) {
      const Index depth = std::min(kDepth, a.cols() - m);
      for (Index j = 0; j < count; j += kCols) {
        multiply_tile<kVectors, kCols>(a.col(m) + row, stride, b.from(m, j), depth, m > 0,
                                       out + j * stride + row);
      }
    }
  }
  if constexpr (kVectors > 1) {
    if (row < rows) multiply_strips<kVectors / 2, kCols>(a, row, b, count, out);
  }
}

template <class T>
void multiply(const Padded<T>& a, Strided<T> b, Index count, T* product) {
  const Index tiled = count - count % kTileCols;
  if (tiled > 0) multiply_strips<kTileVectors, kTileCols>(a, 0, b, tiled, product);
  if (tiled < count) {
    multiply_strips<8, 1>(a, 0, b.from(0, tiled), count - tiled, product + tiled * a.stride());
  }
}

}  // namespace atomsmith::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
