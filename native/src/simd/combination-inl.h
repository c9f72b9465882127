// A matrix times a sparse vector. Compiled once for each target.
#if defined(ATOMSMITH_COMBINATION_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef ATOMSMITH_COMBINATION_INL_H
#undef ATOMSMITH_COMBINATION_INL_H
#else
#define ATOMSMITH_COMBINATION_INL_H
#endif

#include <cstdint>
#include <iterator>

#include "simd/vectors-inl.h"

HWY_BEFORE_NAMESPACE();
namespace atomsmith::simd::HWY_NAMESPACE {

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

}  // namespace atomsmith::simd::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
