#include "kernels/residuals.h"

#include <hwy/cache_control.h>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernels/residuals.cpp"
#include <hwy/foreach_target.h>

#include "kernels/vectors-inl.h"

HWY_BEFORE_NAMESPACE();
namespace atomsmith::kernels::HWY_NAMESPACE {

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
    if (outputs.pull != nullptr) {
      for (Index t = 0; t < size; ++t)
        add_scaled(outputs.pull->col(atoms[t]), r, weights[t], length);
    }
    if (outputs.gram != nullptr) {
      for (Index t = 0; t < size; ++t) {
        T* const column = outputs.gram->col(atoms[t]);
        for (Index u = t; u < size; ++u) column[atoms[u]] += weights[t] * weights[u];
      }
    }
  }
}

/// Calls `visit(residual, user's place)`. The users lie far apart, so later ones are fetched ahead.
template <class T, class Visit>
HWY_INLINE void for_each_user(const Explanation<T>& explanation, const Visit& visit) {
  constexpr Index kLine = padded<T>(1);
  const std::span<const int> users = explanation.users;
  const Index fetched = std::min(explanation.residuals.rows(), 8 * kLine);
  const Index ahead = 96 * kLine / padded<T>(fetched);  // Enough lines to cover memory's latency.
  for (Index i = -ahead; i < std::ssize(users); ++i) {
    if (i + ahead < std::ssize(users)) {
      const T* later = explanation.residuals.col(users[i + ahead]);
      for (Index m = 0; m < fetched; m += kLine) hwy::Prefetch(later + m);
    }
    if (i >= 0) visit(explanation.residuals.col(users[i]), i);
  }
}

template <class T>
void take_back_from(const Explanation<T>& explanation, const T* weights, Padded<T>& sums) {
  const Padded<T>& atoms = explanation.atoms;
  const Index length = atoms.rows();
  const Index rank = atoms.cols();
  for_each_user(explanation, [&](T* residual, Index i) HWY_ATTR {
    const T* own = weights + i * rank;
    for (Index j = 0; j < rank; ++j) add_scaled(residual, atoms.col(j), own[j], length);
    for (Index j = 0; j < rank; ++j) add_scaled(sums.col(j), residual, own[j], length);
  });
}

template <class T>
void power_step_on(const Explanation<T>& explanation, T floor, Padded<T>& sums) {
  const Padded<T>& atoms = explanation.atoms;
  const Index length = atoms.rows();
  for_each_user(explanation, [&](const T* residual, Index) HWY_ATTR {
    for (Index j = 0; j < atoms.cols(); ++j) {
      add_scaled(sums.col(j), residual, std::max(dot(atoms.col(j), residual, length), floor),
                 length);
    }
  });
}

template <class T>
void take_out_of(const Explanation<T>& explanation, T floor) {
  const Padded<T>& atoms = explanation.atoms;
  const Index length = atoms.rows();
  for_each_user(explanation, [&](T* residual, Index) HWY_ATTR {
    for (Index j = 0; j < atoms.cols(); ++j) {
      add_scaled(residual, atoms.col(j), -std::max(dot(atoms.col(j), residual, length), floor),
                 length);
    }
  });
}

}  // namespace atomsmith::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace atomsmith::kernels {

template <class T>
void sum_residuals(const Padded<T>& dictionary, const Batch<T>& signals, const Codes<T>& codes,
                   const ResidualOutputs<T>& outputs) {
  HWY_EXPORT_AND_DYNAMIC_DISPATCH_T(sum_residuals_of<T>)(dictionary, signals, codes, outputs);
}

template <class T>
void take_back(const Explanation<T>& explanation, const T* weights, Padded<T>& sums) {
  HWY_EXPORT_AND_DYNAMIC_DISPATCH_T(take_back_from<T>)(explanation, weights, sums);
}

template <class T>
void power_step(const Explanation<T>& explanation, T floor, Padded<T>& sums) {
  HWY_EXPORT_AND_DYNAMIC_DISPATCH_T(power_step_on<T>)(explanation, floor, sums);
}

template <class T>
void take_out(const Explanation<T>& explanation, T floor) {
  HWY_EXPORT_AND_DYNAMIC_DISPATCH_T(take_out_of<T>)(explanation, floor);
}

template void sum_residuals(const Padded<float>&, const Batch<float>&, const Codes<float>&,
                            const ResidualOutputs<float>&);
template void sum_residuals(const Padded<double>&, const Batch<double>&, const Codes<double>&,
                            const ResidualOutputs<double>&);
template void take_back(const Explanation<float>&, const float*, Padded<float>&);
template void take_back(const Explanation<double>&, const double*, Padded<double>&);
template void power_step(const Explanation<float>&, float, Padded<float>&);
template void power_step(const Explanation<double>&, double, Padded<double>&);
template void take_out(const Explanation<float>&, float);
template void take_out(const Explanation<double>&, double);

}  // namespace atomsmith::kernels
#endif
