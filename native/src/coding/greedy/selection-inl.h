// How the greedy pursuits update their correlations, and select an atom. Compiled once for each
// target.
#if defined(ATOMSMITH_SELECTION_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef ATOMSMITH_SELECTION_INL_H
#undef ATOMSMITH_SELECTION_INL_H
#else
#define ATOMSMITH_SELECTION_INL_H
#endif

#include "coding/normalisation-inl.h"
#include "simd/combination-inl.h"
#include "simd/largest-inl.h"

HWY_BEFORE_NAMESPACE();
namespace atomsmith::coding::HWY_NAMESPACE {

/// One signal's terms, among those of its group.
template <class T>
using LaneCombination = Combination<T, kLanes<T>, Offset>;

/// Scales the correlations c by the normalisation, and seeks the atom with the largest |c|.
template <class T>
HWY_INLINE Largest<T> select_first(T* c, const T* scale, Index atoms) {
  Largest<T> largest;
  for_each_strip<T>(atoms, [&](Index k, auto width) HWY_ATTR __attribute__((always_inline)) {
    Vec<T> scaled[width()];
    HWY_UNROLL(8)
    for (int v = 0; v < width(); ++v, k += kLanes<T>) {
      scaled[v] = hn::Mul(load(c + k), load(scale + k));
      store(scaled[v], c + k);
    }
    largest.add(scaled);
  });
  return largest;
}

/// OMP: the atom with the largest |c + correction|. It leaves c alone, so that nothing is written.
template <class T>
HWY_INLINE Largest<T> select_by_correlation(const T* c, const LaneCombination<T>& correction) {
  Largest<T> largest;
  correction.in_strips([&](Index k) HWY_ATTR { return load(c + k); },
                       [&](Index, auto& left) HWY_ATTR
                       __attribute__((always_inline)) { largest.add(left); });
  return largest;
}

/// ORMP: `along` is Dᵀq for the newest basis vector q, and `projection` is qᵀx.
/// `distances` is each atom's squared distance from the span, so taking it lowers the error by c² /
/// distances.
template <class T>
HWY_INLINE Largest<T> select_by_error_drop(T* c, T* distances, const LaneCombination<T>& along,
                                           T projection) {
  const auto noise = splat(64 * kEpsilon<T> * static_cast<T>(along.terms));
  const auto projections = splat(projection);
  Largest<T> largest;
  along.in_strips([](Index) HWY_ATTR { return splat<T>(0); },
                  [&](Index k, auto& sums) HWY_ATTR __attribute__((always_inline)) {
                    HWY_UNROLL(8)
                    for (Index v = 0; v < std::ssize(sums); ++v, k += kLanes<T>) {
                      const auto left = hn::NegMulAdd(sums[v], projections, load(c + k));
                      const auto distance = hn::NegMulAdd(sums[v], sums[v], load(distances + k));
                      store(left, c + k);
                      store(distance, distances + k);
                      sums[v] = hn::IfThenElseZero(hn::Gt(distance, noise),
                                                   hn::Div(hn::Mul(left, left), distance));
                    }
                    largest.add(sums);
                  });
  return largest;
}

/// Block OMP: the block whose span holds the most of the residual.
template <class T>
HWY_INLINE Largest<T> select_block(const T* c, const BlockLayout& layout,
                                   const Padded<T>& whitening) {
  const Index* const starts = layout.layer_start.data();
  Largest<T> largest;
  // Vectors of blocks go by the size of their first, which is their largest.
  for (Index first = 0; first < layout.blocks();) {
    const Index size = layout.block_size[first];
    const auto score = [&](Index b, auto width) HWY_ATTR __attribute__((always_inline)) {
      const T* weights = whitening.col(0) + b;
      Vec<T> energy[width()];
      Vec<T> along[width()];
      for (auto& sum : energy) sum = splat<T>(0);
      for (Index i = 0; i < size; ++i) {
        for (auto& sum : along) sum = splat<T>(0);
        for (Index t = 0; t <= i; ++t, weights += whitening.stride()) {
          for (Index v = 0, k = 0; v < width(); ++v, k += kLanes<T>) {
            along[v] = hn::MulAdd(load(weights + k), load(c + starts[t] + b + k), along[v]);
          }
        }
        for (Index v = 0; v < width(); ++v) energy[v] = hn::MulAdd(along[v], along[v], energy[v]);
      }
      largest.add(energy);
    };
    for_each_strip<T, 4>(layout.layer_size(size - 1), score, first);
    first = hwy::RoundUpTo(layout.layer_size(size - 1), kLanes<T>);
  }
  return largest;
}

}  // namespace atomsmith::coding::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
