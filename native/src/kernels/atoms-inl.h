// Norms and inner products of atoms. Compiled once for each target.
#if defined(ATOMSMITH_ATOMS_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef ATOMSMITH_ATOMS_INL_H
#undef ATOMSMITH_ATOMS_INL_H
#else
#define ATOMSMITH_ATOMS_INL_H
#endif

#include <cmath>

#include "kernels/atoms.h"
#include "kernels/lane_cholesky-inl.h"

HWY_BEFORE_NAMESPACE();
namespace atomsmith::kernels::HWY_NAMESPACE {

/// Products of the atoms from position i on with those from j on, over the entries that are not NaN
/// in `signal`, or over all without one.
template <class T>
HWY_INLINE Vec<T> pairwise_products(const Padded<T>& transposed, Index i, Index j,
                                    const T* signal) {
  const auto add_entry = [&](Index m, Vec<T> sum) HWY_ATTR {
    const auto seen = splat<T>(signal == nullptr || !std::isnan(signal[m]));
    return hn::MulAdd(hn::Mul(load(transposed.col(m) + i), seen), load(transposed.col(m) + j), sum);
  };
  auto even = splat<T>(0);
  auto odd = splat<T>(0);
  Index m = 0;
  for (; m + 1 < transposed.cols(); m += 2) {
    even = add_entry(m, even);
    odd = add_entry(m + 1, odd);
  }
  return hn::Add(m < transposed.cols() ? add_entry(m, even) : even, odd);
}

template <class T>
void whiten_blocks(const Atoms<T>& atoms, const T* signal, Metric<T>& metric) {
  const Layout& layout = atoms.layout;
  metric.whitening.reset(layout.blocks(), triangle(layout.layers()));
  LaneCholesky<T> cholesky;
  Buffer<T> products(layout.layers() * kLanes<T>);
  for (Index b = 0; b < layout.blocks(); b += kLanes<T>) {
    for (Index i = 0; i < layout.block_size[b]; ++i) {
      const Index at = layout.layer_start[i] + b;
      for (Index t = 0; t < i; ++t) {
        const Index other = layout.layer_start[t] + b;
        const auto scales = hn::Mul(load(&metric.scale[at]), load(&metric.scale[other]));
        store(hn::Mul(pairwise_products(atoms.transposed, at, other, signal), scales),
              &products[t * kLanes<T>]);
      }
      cholesky.append(i, products.data(), hn::FirstN(Tag<T>(), layout.layer_size(i) - b));
      for (Index t = 0; t <= i; ++t) {
        store(load(cholesky.row(i) + t * kLanes<T>), metric.whitening.col(triangle(i) + t) + b);
      }
    }
  }
}

/// The metric over the entries that `signal` has, or over all without one.
template <class T>
void measure_for(const Atoms<T>& atoms, const T* signal, Metric<T>& metric) {
  metric.scale.resize(padded<T>(atoms.count()) + kLanes<T>);
  for (Index k = 0; k < atoms.count(); k += kLanes<T>) {
    const auto energy =
        atoms.normalised ? pairwise_products(atoms.transposed, k, k, signal) : splat<T>(1);
    auto is_atom = hn::Gt(energy, splat(std::numeric_limits<T>::min()));
    if (signal != nullptr)
      is_atom = hn::And(is_atom, hn::Gt(load(&atoms.metric.scale[k]), splat<T>(0)));
    store(hn::IfThenElseZero(is_atom, hn::Div(splat<T>(1), hn::Sqrt(energy))), &metric.scale[k]);
  }
  if (atoms.layout.layers() > 1) whiten_blocks(atoms, signal, metric);
}

}  // namespace atomsmith::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
