#include "coding/residuals.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "coding/residuals.cpp"
#include <hwy/foreach_target.h>

#include "simd/combination-inl.h"

HWY_BEFORE_NAMESPACE();
namespace atomsmith::coding::HWY_NAMESPACE {

using namespace simd::HWY_NAMESPACE;

template <class T>
void sum_residuals_of(const Padded<T>& dictionary, const Batch<T>& signals, const Codes<T>& codes,
                      const ResidualOutputs<T>& outputs) {
  const Index length = signals.length;
  Buffer<T> scratch(dictionary.stride());
  for (Index n = 0; n < codes.count(); ++n) {
    const Index size = codes.indptr[n + 1] - codes.indptr[n];
    const int* const atoms = codes.indices.data() + codes.indptr[n];
    const T* const weights = codes.values.data() + codes.indptr[n];
    const T* const x = signals.signal(n);
    T* const r =
        outputs.residuals == nullptr ? scratch.data() : outputs.residuals + n * dictionary.stride();

    auto error = splat<T>(0);
    Combination<T>{&dictionary, atoms, weights, size}.for_each([&](Index m, Vec<T> sum) HWY_ATTR {
      const auto values = hn::LoadN(Tag<T>(), x + m, length - m);
      const auto left = hn::IfThenZeroElse(hn::IsNaN(values), hn::Sub(values, sum));
      store(left, r + m);
      error = hn::MulAdd(left, left, error);
    });
    if (outputs.errors != nullptr) outputs.errors[n] = hn::ReduceSum(Tag<T>(), error);
    if (outputs.correlation != nullptr) {
      for (Index t = 0; t < size; ++t)
        add_scaled(outputs.correlation->col(atoms[t]), r, weights[t], length);
    }
    if (outputs.gram != nullptr) {
      for (Index t = 0; t < size; ++t) {
        T* const column = outputs.gram->col(atoms[t]);
        for (Index u = t; u < size; ++u) column[atoms[u]] += weights[t] * weights[u];
      }
    }
  }
}

}  // namespace atomsmith::coding::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace atomsmith::coding {

template <class T>
void sum_residuals(const Padded<T>& dictionary, const Batch<T>& signals, const Codes<T>& codes,
                   const ResidualOutputs<T>& outputs) {
  HWY_EXPORT_AND_DYNAMIC_DISPATCH_T(sum_residuals_of<T>)(dictionary, signals, codes, outputs);
}

template void sum_residuals(const Padded<float>&, const Batch<float>&, const Codes<float>&,
                            const ResidualOutputs<float>&);
template void sum_residuals(const Padded<double>&, const Batch<double>&, const Codes<double>&,
                            const ResidualOutputs<double>&);

}  // namespace atomsmith::coding
#endif
