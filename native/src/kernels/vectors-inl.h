// Loops over padded columns that several kernels share. Compiled once for each target.
#if defined(ATOMSMITH_VECTORS_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef ATOMSMITH_VECTORS_INL_H
#undef ATOMSMITH_VECTORS_INL_H
#else
#define ATOMSMITH_VECTORS_INL_H
#endif

#include <hwy/highway.h>

#include <bit>
#include <iterator>
#include <limits>
#include <type_traits>

#include "kernels/padded.h"

HWY_BEFORE_NAMESPACE();
namespace atomsmith::kernels::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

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

/// Calls `use(row, width)` on the rows in order, in strips of 8, 4, 2 or 1 vectors. The width is
/// a compile-time constant, so a strip's sums can live in registers.
template <class T, int kVectors = 8, class Use>
HWY_INLINE void for_each_strip(Index rows, const Use& use, Index row = 0) {
  for (; row + (kVectors - 1) * kLanes<T> < rows; row += kVectors * kLanes<T>) {
    use(row, std::integral_constant<int, kVectors>());
  }
  if constexpr (kVectors > 1) {
    if (row < rows) for_each_strip<T, kVectors / 2>(rows, use, row);
  }
}

/// The largest magnitude among some scores, and its position. The first wins a tie.
template <class T>
class Largest {
 public:
  HWY_INLINE Largest() : best_(splat<T>(0)), where_(hn::Zero(Whole())) {}

  /// Takes the next vector of scores, none negative.
  HWY_INLINE void add(Vec<T> scores) { keep(scores, hn::Set(Whole(), vectors_++)); }

  /// Takes the next few. Each vector's number replaces the last bits of its scores, which are mere
  /// rounding, so that a bare maximum also says where it came from.
  template <int kVectors>
  HWY_INLINE void add(const Vec<T> (&scores)[kVectors]) {
    // As many bits go however few the vectors are, or equal scores would no longer tie.
    static_assert(kVectors <= 8);
    const auto last = hn::Set(Whole(), 7);
    const auto kept =
        hn::BitCast(Tag<T>(), hn::AndNot(last, hn::Set(Whole(), hwy::LimitsMax<Int>())));
    Vec<T> keys[kVectors];
    HWY_UNROLL(8)
    for (int v = 0; v < kVectors; ++v) {
      keys[v] =
          hn::OrAnd(hn::BitCast(Tag<T>(), hn::Set(Whole(), kVectors - 1 - v)), scores[v], kept);
    }
    HWY_UNROLL(8)
    for (int v = kVectors - 1; v > 0; --v) keys[v / 2] = hn::Max(keys[v / 2], keys[v]);
    vectors_ += kVectors;
    keep(hn::And(keys[0], kept),
         hn::Sub(hn::Set(Whole(), vectors_ - 1), hn::And(hn::BitCast(Whole(), keys[0]), last)));
  }

  [[nodiscard]] HWY_INLINE T value() const { return hn::ReduceMax(Tag<T>(), best_); }

  [[nodiscard]] HWY_INLINE int position() const {
    Int where[kLanes<T>];
    hn::StoreU(where_, Whole(), where);
    // Written so that some lane is left even if a score is NaN.
    auto lanes =
        hn::BitsFromMask(Tag<T>(), hn::Not(hn::Lt(best_, hn::MaxOfLanes(Tag<T>(), best_))));
    int first = std::countr_zero(lanes);
    while ((lanes &= lanes - 1) != 0) {
      if (where[std::countr_zero(lanes)] < where[first]) first = std::countr_zero(lanes);
    }
    return static_cast<int>(where[first] * kLanes<T> + first);
  }

 private:
  using Whole = hn::RebindToSigned<Tag<T>>;
  using Int = hn::TFromD<Whole>;

  HWY_INLINE void keep(Vec<T> scores, hn::Vec<Whole> numbers) {
    where_ = hn::IfThenElse(hn::RebindMask(Whole(), hn::Gt(scores, best_)), numbers, where_);
    best_ = hn::Max(best_, scores);
  }

  Vec<T> best_;
  hn::Vec<Whole> where_;  ///< The number of the vector that held each lane's best.
  Int vectors_ = 0;
};

/// A column's number times its matrix's stride, which spares the hottest loops that product.
struct Offset {
  std::uint32_t values;
};

/// A weighted sum of some columns of a matrix. The lists hold one term every kStep entries.
template <class T, Index kStep = 1, class Column = int>
struct Combination {
  const Padded<T>* matrix;
  const Column* columns;
  const T* weights;
  Index terms;

  /// Calls `use(row, sums)` for each strip of rows in order, with an array of vectors. The sums
  /// start from `start(row)`, for each vector.
  template <class Start, class Use>
  HWY_INLINE void in_strips(const Start& start, const Use& use) const {
    const Strided<T> values = matrix->strided();
    // Clang would call this out of line, and keep the running values of `use` in memory.
    for_each_strip<T>(
        matrix->rows(), [&](Index row, auto width) HWY_ATTR __attribute__((always_inline)) {
          Vec<T> sums[width()];
          HWY_UNROLL(8)
          for (int v = 0; v < width(); ++v) sums[v] = start(row + v * kLanes<T>);
          for (Index t = 0; t < terms; ++t) {
            const T* column = values.data + start_of(columns[t * kStep], values.col_stride) + row;
            const auto weight = splat(weights[t * kStep]);
            HWY_UNROLL(8)
            for (int v = 0; v < width(); ++v)
              sums[v] = hn::MulAdd(load(column + v * kLanes<T>), weight, sums[v]);
          }
          use(row, sums);
        });
  }

  /// Calls `use(row, sums)` for each vector of rows, in order.
  template <class Use>
  HWY_INLINE void for_each(const Use& use) const {
    in_strips([](Index) HWY_ATTR { return splat<T>(0); },
              [&](Index row, auto& sums) HWY_ATTR __attribute__((always_inline)) {
                HWY_UNROLL(8)
                for (Index v = 0; v < std::ssize(sums); ++v) use(row + v * kLanes<T>, sums[v]);
              });
  }

  static Index start_of(int column, Index stride) { return column * stride; }
  static Index start_of(Offset column, Index /*stride*/) { return column.values; }
};

}  // namespace atomsmith::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
