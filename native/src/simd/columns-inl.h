// Products of a small, dense matrix with one vector. Compiled once for each target.
// A column's length is a whole number of vectors, and the next column follows at once.
#if defined(ATOMSMITH_COLUMNS_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef ATOMSMITH_COLUMNS_INL_H
#undef ATOMSMITH_COLUMNS_INL_H
#else
#define ATOMSMITH_COLUMNS_INL_H
#endif

#include <type_traits>

#include "simd/vectors-inl.h"

HWY_BEFORE_NAMESPACE();
namespace atomsmith::simd::HWY_NAMESPACE::columns {

using Floats = Vec<float>;
inline constexpr Index kStep = kLanes<float>;

/// Calls `body(vectors, at)` on runs that cover `length`, with `vectors` known at compile time.
template <int kVectors = 4, class Body>
HWY_INLINE void for_each_run(Index length, const Body& body, Index at = 0) {
  for (; at + kVectors * kStep <= length; at += kVectors * kStep) {
    body(std::integral_constant<int, kVectors>(), at);
  }
  if constexpr (kVectors > 1) {
    if (at < length) for_each_run<kVectors - 1>(length, body, at);
  }
}

/// out ← a·x + b·y
HWY_INLINE void mix(float a, const float* x, float b, const float* y, Index length, float* out) {
  for (Index i = 0; i < length; i += kStep) {
    store(hn::MulAdd(splat(a), load(x + i), hn::Mul(splat(b), load(y + i))), out + i);
  }
}

/// Lane j of the result is the sum of all lanes of `vectors[j]`, when kCount is kStep.
template <int kCount>
HWY_INLINE Floats sum_each(const Floats* vectors) {
  if constexpr (kCount == 1) {
    return vectors[0];
  } else {
    const Floats low = sum_each<kCount / 2>(vectors);
    const Floats high = sum_each<kCount / 2>(vectors + kCount / 2);
    return hn::Add(hn::ConcatEven(Tag<float>(), high, low), hn::ConcatOdd(Tag<float>(), high, low));
  }
}

/// out ← Mᵀx. It rounds `count` up to whole vectors.
HWY_NOINLINE inline void correlate(const float* matrix, Index length, Index count, const float* x,
                                   float* out) {
  constexpr int kTogether = HWY_MIN(kStep, 8);
  for (Index j = 0; j < count; j += kStep) {
    Floats sums[kStep];
    HWY_UNROLL(2)
    for (int first = 0; first < kStep; first += kTogether, matrix += kTogether * length) {
      HWY_UNROLL(8)
      for (int c = 0; c < kTogether; ++c) sums[first + c] = splat(0.0F);
      if (j + first >= count) continue;
      for (Index i = 0; i < length; i += kStep) {
        const Floats factor = load(x + i);
        HWY_UNROLL(8)
        for (int c = 0; c < kTogether; ++c) {
          sums[first + c] = hn::MulAdd(load(matrix + c * length + i), factor, sums[first + c]);
        }
      }
    }
    store(sum_each<kStep>(sums), out + j);
  }
}

/// Calls `use(at, values)` for each vector of M·weights. `count` is even.
template <class Use>
HWY_INLINE void combine(const float* matrix, Index length, Index count, const float* weights,
                        const Use& use) {
  for_each_run(length, [&](auto vectors, Index at) HWY_ATTR {
    // Two sums, to halve the chain of dependent additions.
    Floats even[decltype(vectors)::value];
    Floats odd[decltype(vectors)::value];
    for (int v = 0; v < vectors; ++v) even[v] = odd[v] = splat(0.0F);
    const float* column = matrix + at;
    for (Index j = 0; j < count; j += 2, column += 2 * length) {
      for (int v = 0; v < vectors; ++v) {
        even[v] = hn::MulAdd(load(column + v * kStep), splat(weights[j]), even[v]);
        odd[v] = hn::MulAdd(load(column + length + v * kStep), splat(weights[j + 1]), odd[v]);
      }
    }
    for (int v = 0; v < vectors; ++v) use(at + v * kStep, hn::Add(even[v], odd[v]));
  });
}

}  // namespace atomsmith::simd::HWY_NAMESPACE::columns
HWY_AFTER_NAMESPACE();

#endif
