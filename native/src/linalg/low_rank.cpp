#include "linalg/low_rank.h"

#include <hwy/cache_control.h>

#include <algorithm>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "linalg/low_rank.cpp"
#include <hwy/foreach_target.h>

#include "simd/vectors-inl.h"

HWY_BEFORE_NAMESPACE();
namespace atomsmith::linalg::HWY_NAMESPACE {

using namespace simd::HWY_NAMESPACE;

/// Calls `visit(column, its place among the chosen)`. They lie far apart, so later ones are fetched
/// ahead.
template <class T, class Visit>
HWY_INLINE void for_each_column(const LowRankFit<T>& fit, const Visit& visit) {
  constexpr Index kLine = padded<T>(1);
  const std::span<const int> chosen = fit.chosen;
  const Index fetched = std::min(fit.matrix.rows(), 8 * kLine);
  const Index ahead = 96 * kLine / padded<T>(fetched);  // Enough lines to cover memory's latency.
  for (Index i = -ahead; i < std::ssize(chosen); ++i) {
    if (i + ahead < std::ssize(chosen)) {
      const T* later = fit.matrix.col(chosen[i + ahead]);
      for (Index m = 0; m < fetched; m += kLine) hwy::Prefetch(later + m);
    }
    if (i >= 0) visit(fit.matrix.col(chosen[i]), i);
  }
}

template <class T>
void add_back_to(const LowRankFit<T>& fit, const T* weights, Padded<T>& sums) {
  const Padded<T>& basis = fit.basis;
  const Index length = basis.rows();
  const Index rank = basis.cols();
  for_each_column(fit, [&](T* column, Index i) HWY_ATTR {
    const T* own = weights + i * rank;
    for (Index j = 0; j < rank; ++j) add_scaled(column, basis.col(j), own[j], length);
    for (Index j = 0; j < rank; ++j) add_scaled(sums.col(j), column, own[j], length);
  });
}

template <class T>
void power_step_on(const LowRankFit<T>& fit, T floor, Padded<T>& sums) {
  const Padded<T>& basis = fit.basis;
  const Index length = basis.rows();
  for_each_column(fit, [&](const T* column, Index) HWY_ATTR {
    for (Index j = 0; j < basis.cols(); ++j) {
      add_scaled(sums.col(j), column, std::max(dot(basis.col(j), column, length), floor), length);
    }
  });
}

template <class T>
void project_out_of(const LowRankFit<T>& fit, T floor) {
  const Padded<T>& basis = fit.basis;
  const Index length = basis.rows();
  for_each_column(fit, [&](T* column, Index) HWY_ATTR {
    for (Index j = 0; j < basis.cols(); ++j) {
      add_scaled(column, basis.col(j), -std::max(dot(basis.col(j), column, length), floor), length);
    }
  });
}

}  // namespace atomsmith::linalg::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace atomsmith::linalg {

using simd::Padded;

template <class T>
void add_back(const LowRankFit<T>& fit, const T* weights, Padded<T>& sums) {
  HWY_EXPORT_AND_DYNAMIC_DISPATCH_T(add_back_to<T>)(fit, weights, sums);
}

template <class T>
void power_step(const LowRankFit<T>& fit, T floor, Padded<T>& sums) {
  HWY_EXPORT_AND_DYNAMIC_DISPATCH_T(power_step_on<T>)(fit, floor, sums);
}

template <class T>
void project_out(const LowRankFit<T>& fit, T floor) {
  HWY_EXPORT_AND_DYNAMIC_DISPATCH_T(project_out_of<T>)(fit, floor);
}

template void add_back(const LowRankFit<float>&, const float*, Padded<float>&);
template void add_back(const LowRankFit<double>&, const double*, Padded<double>&);
template void power_step(const LowRankFit<float>&, float, Padded<float>&);
template void power_step(const LowRankFit<double>&, double, Padded<double>&);
template void project_out(const LowRankFit<float>&, float);
template void project_out(const LowRankFit<double>&, double);

}  // namespace atomsmith::linalg
#endif
