#include "learning/updates/rls_step.h"

#include <cmath>

#include "simd/eigen.h"
#include "simd/product.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "learning/updates/rls_step.cpp"
#include <hwy/foreach_target.h>

#include "simd/combination-inl.h"

HWY_BEFORE_NAMESPACE();
namespace atomsmith::learning::HWY_NAMESPACE {

using namespace simd::HWY_NAMESPACE;

/// Writes (B − VVᵀ)·w to V's next column.
template <class T>
HWY_INLINE T* multiply_by_code(const RlsSample<T>& sample, RlsInverse<T>& inverse) {
  const Index atoms = inverse.columns.rows();
  const Index size = std::ssize(sample.positions);
  inverse.term_columns.assign(sample.positions.begin(), sample.positions.end());
  inverse.term_weights.assign(sample.weights, sample.weights + size);
  for (Index j = atoms; j < atoms + inverse.deferred; ++j) {
    T along = 0;
    for (Index t = 0; t < size; ++t)
      along += inverse.columns(sample.positions[t], j) * sample.weights[t];
    inverse.term_columns.push_back(static_cast<int>(j));
    inverse.term_weights.push_back(-along);
  }
  T* const product = inverse.columns.col(atoms + inverse.deferred);
  Combination<T>{&inverse.columns, inverse.term_columns.data(), inverse.term_weights.data(),
                 size + inverse.deferred}
      .for_each([&](Index k, Vec<T> sum) HWY_ATTR { store(sum, product + k); });
  return product;
}

template <class T>
void step(const RlsSample<T>& sample, RlsInverse<T>& inverse, Padded<T>& transposed) {
  const Index atoms = transposed.rows();
  T* const diagonal = inverse.diagonal.data();
  auto largest = splat<T>(0);
  for (Index k = 0; k < atoms; k += kLanes<T>) largest = hn::Max(largest, load(diagonal + k));
  if (inverse.scale * hn::ReduceMax(Tag<T>(), largest) < sample.ceiling) {
    inverse.scale /= sample.forgetting;
  }
  if (sample.positions.empty()) return;

  T* const u = multiply_by_code(sample, inverse);
  T leverage = 0;  // wᵀu / scale.
  for (std::size_t t = 0; t < sample.positions.size(); ++t) {
    leverage += sample.weights[t] * u[sample.positions[t]];
  }
  if (!(leverage > 0)) return;  // Rounding has cost C its definiteness along this code.

  // α, times the scale. Its root goes into both factors, so C stays exactly symmetric.
  const T root = std::sqrt(inverse.scale / (1 + inverse.scale * leverage));
  const auto floor = splat(sample.nonnegative ? 0 : std::numeric_limits<T>::lowest());
  const Index length = transposed.cols();
  const Index stride = transposed.stride();
  const T* const residual = sample.residual;
  for (Index k = 0; k < atoms; k += kLanes<T>) {
    const auto v = hn::Mul(load(u + k), splat(root));
    store(v, u + k);
    store(hn::NegMulAdd(v, v, load(diagonal + k)), diagonal + k);
    const auto gain = hn::Mul(v, splat(root));
    T* entries = transposed.col(0) + k;
    for (Index m = 0; m < length; ++m, entries += stride) {
      store(hn::Max(hn::MulAdd(gain, splat(residual[m]), load(entries)), floor), entries);
    }
  }
  ++inverse.deferred;
}

}  // namespace atomsmith::learning::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace atomsmith::learning {

template <class T>
void rls_step(const RlsSample<T>& sample, RlsInverse<T>& inverse, Padded<T>& transposed) {
  HWY_EXPORT_AND_DYNAMIC_DISPATCH_T(step<T>)(sample, inverse, transposed);
  // A large scale would magnify the cancellation in B − VVᵀ.
  if (inverse.deferred == RlsInverse<T>::kMostDeferred || inverse.scale > 2)
    apply_deferred(inverse);
}

template <class T>
void apply_deferred(RlsInverse<T>& inverse) {
  Padded<T>& columns = inverse.columns;
  const Index atoms = columns.rows();
  const Matrix<T> negated = -view(columns).middleCols(atoms, inverse.deferred);
  simd::multiply<T>({.a = columns.col(atoms),
                     .a_stride = columns.stride(),
                     .b = {negated.data(), atoms, 1},
                     .out = columns.col(0),
                     .out_stride = columns.stride(),
                     .rows = atoms,
                     .depth = inverse.deferred,
                     .count = atoms,
                     .add = true});
  view(columns).leftCols(atoms) *= inverse.scale;
  for (Index k = 0; k < atoms; ++k) inverse.diagonal[k] = columns(k, k);
  inverse.scale = 1;
  inverse.deferred = 0;
}

template void rls_step(const RlsSample<float>&, RlsInverse<float>&, Padded<float>&);
template void rls_step(const RlsSample<double>&, RlsInverse<double>&, Padded<double>&);
template void apply_deferred(RlsInverse<float>&);
template void apply_deferred(RlsInverse<double>&);

}  // namespace atomsmith::learning
#endif
