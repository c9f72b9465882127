// Norms and inner products of atoms. Compiled once for each target.
#if defined(ATOMSMITH_NORMALISATION_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef ATOMSMITH_NORMALISATION_INL_H
#undef ATOMSMITH_NORMALISATION_INL_H
#else
#define ATOMSMITH_NORMALISATION_INL_H
#endif

#include "coding/prepared_dictionary.h"
#include "linalg/lane_cholesky-inl.h"

HWY_BEFORE_NAMESPACE();
namespace atomsmith::coding::HWY_NAMESPACE {

using namespace linalg::HWY_NAMESPACE;

/// Products of the atoms from position i on with those from j on, for kVectors vectors of them.
/// `observed` is 1 for each entry that counts and 0 for the rest, or null if all do.
template <int kVectors, class T>
HWY_INLINE void pairwise_products(const Padded<T>& transposed, Index i, Index j, const T* observed,
                                  T* out) {
  Vec<T> sums[kVectors];
  HWY_UNROLL(8)
  for (int v = 0; v < kVectors; ++v) sums[v] = splat<T>(0);
  for (Index m = 0; m < transposed.cols(); ++m) {
    const auto weight = splat<T>(observed == nullptr ? 1 : observed[m]);
    HWY_UNROLL(8)
    for (int v = 0; v < kVectors; ++v) {
      const T* entries = transposed.col(m) + v * kLanes<T>;
      sums[v] = hn::MulAdd(hn::Mul(load(entries + i), weight), load(entries + j), sums[v]);
    }
  }
  HWY_UNROLL(8)
  for (int v = 0; v < kVectors; ++v) store(sums[v], out + v * kLanes<T>);
}

template <class T>
void whiten_blocks(const PreparedDictionary<T>& atoms, const T* observed,
                   Normalisation<T>& normalisation) {
  const BlockLayout& layout = atoms.layout;
  normalisation.whitening.reset(layout.blocks(), triangle(layout.layers()));
  LaneCholesky<T> cholesky;
  Buffer<T> products(layout.layers() * kLanes<T>);
  for (Index b = 0; b < layout.blocks(); b += kLanes<T>) {
    for (Index i = 0; i < layout.block_size[b]; ++i) {
      const Index at = layout.layer_start[i] + b;
      for (Index t = 0; t < i; ++t) {
        const Index other = layout.layer_start[t] + b;
        const auto scales =
            hn::Mul(load(&normalisation.scale[at]), load(&normalisation.scale[other]));
        T* const product = &products[t * kLanes<T>];
        pairwise_products<1>(atoms.transposed, at, other, observed, product);
        store(hn::Mul(load(product), scales), product);
      }
      cholesky.append(i, products.data(), hn::FirstN(Tag<T>(), layout.layer_size(i) - b));
      for (Index t = 0; t <= i; ++t) {
        store(load(cholesky.row(i) + t * kLanes<T>),
              normalisation.whitening.col(triangle(i) + t) + b);
      }
    }
  }
}

/// The normalisation over the entries that are `observed`, or over all without that.
template <class T>
void compute_normalisation(const PreparedDictionary<T>& atoms, const T* observed,
                           Normalisation<T>& normalisation) {
  normalisation.scale.resize(padded<T>(atoms.count()) + kLanes<T>);
  T* const scale = normalisation.scale.data();
  if (atoms.normalised) {
    for_each_strip<T>(atoms.count(), [&](Index k, auto width) HWY_ATTR {
      pairwise_products<width()>(atoms.transposed, k, k, observed, scale + k);
    });
  }
  for (Index k = 0; k < atoms.count(); k += kLanes<T>) {
    const auto energy = atoms.normalised ? load(scale + k) : splat<T>(1);
    auto counts = hn::Gt(energy, splat(std::numeric_limits<T>::min()));
    // An atom that is hidden stays so under a mask.
    if (observed != nullptr)
      counts = hn::And(counts, hn::Gt(load(&atoms.normalisation.scale[k]), splat<T>(0)));
    store(hn::IfThenElseZero(counts, hn::Div(splat<T>(1), hn::Sqrt(energy))), scale + k);
  }
  if (atoms.layout.layers() > 1) whiten_blocks(atoms, observed, normalisation);
}

}  // namespace atomsmith::coding::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
