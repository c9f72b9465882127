// Loops over padded columns that several kernels share. Compiled once for each target.
#if defined(ATOMSMITH_VECTORS_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef ATOMSMITH_VECTORS_INL_H
#undef ATOMSMITH_VECTORS_INL_H
#else
#define ATOMSMITH_VECTORS_INL_H
#endif

#include <hwy/highway.h>

#include <limits>
#include <type_traits>

#include "simd/padded.h"

HWY_BEFORE_NAMESPACE();
namespace atomsmith::simd::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

// A kernel that uses this namespace gets the storage too.
using simd::Buffer;
using simd::Padded;
using simd::padded;
using simd::Strided;

template <class T>
using Tag = hn::ScalableTag<T>;
template <class T>
using Vec = hn::Vec<Tag<T>>;
template <class T>
using Lanemask = hn::Mask<Tag<T>>;
template <class T>
inline constexpr Index kLanes = hn::MaxLanes(Tag<T>());
template <class T>
inline constexpr T kEpsilon = std::numeric_limits<T>::epsilon();

template <class T>
HWY_INLINE Vec<T> load(const T* from) {
  return hn::LoadU(Tag<T>(), from);
}
template <class T>
HWY_INLINE void store(Vec<T> value, T* to) {
  hn::StoreU(value, Tag<T>(), to);
}
template <class T>
HWY_INLINE Vec<T> splat(T value) {
  return hn::Set(Tag<T>(), value);
}

/// Σ xᵢ², over values that need no padding.
template <class T>
HWY_INLINE T sum_of_squares(const T* x, Index count) {
  auto sum = splat<T>(0);
  Index i = 0;
  for (; i + kLanes<T> <= count; i += kLanes<T>) sum = hn::MulAdd(load(x + i), load(x + i), sum);
  if (i < count) {
    const auto rest = hn::LoadN(Tag<T>(), x + i, count - i);
    sum = hn::MulAdd(rest, rest, sum);
  }
  return hn::ReduceSum(Tag<T>(), sum);
}

template <class T>
HWY_INLINE T dot(const T* a, const T* b, Index count) {
  auto sum = splat<T>(0);
  for (Index i = 0; i < count; i += kLanes<T>) sum = hn::MulAdd(load(a + i), load(b + i), sum);
  return hn::ReduceSum(Tag<T>(), sum);
}

/// values ← values + factor · other
template <class T>
HWY_INLINE void add_scaled(T* values, const T* other, T factor, Index count) {
  for (Index i = 0; i < count; i += kLanes<T>) {
    store(hn::MulAdd(load(other + i), splat(factor), load(values + i)), values + i);
  }
}

/// values ← values ⊙ scale · factor
template <class T>
HWY_INLINE void scale_column(T* values, const T* scale, T factor, Index count) {
  for (Index k = 0; k < count; k += kLanes<T>) {
    store(hn::Mul(load(values + k), hn::Mul(load(scale + k), splat(factor))), values + k);
  }
}

/// Calls `use(row, width)` on the rows in order, in strips of 8, 4, 2 or 1 vectors. The width is a
/// compile-time constant, so a strip's sums can live in registers.
template <class T, int kVectors = 8, class Use>
HWY_INLINE void for_each_strip(Index rows, const Use& use, Index row = 0) {
  for (; row + (kVectors - 1) * kLanes<T> < rows; row += kVectors * kLanes<T>) {
    use(row, std::integral_constant<int, kVectors>());
  }
  if constexpr (kVectors > 1) {
    if (row < rows) for_each_strip<T, kVectors / 2>(rows, use, row);
  }
}

}  // namespace atomsmith::simd::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
