#include "learning/algorithms/gradient.h"

#include "learning/updates/coding_pass.h"
#include "simd/eigen.h"

namespace atomsmith::learning {

template <class T>
void Gradient<T>::epoch(const Training<T>& training, Chunks<T>& signals) const {
  State<T>& state = training.state;
  const ResidualSums<T> sums =
      code_and_sum(training, signals, signals.signal_count(), training.job, &state.tally);

  // No eigenvalue of WWᵀ exceeds its largest absolute row sum, so 1/that never overshoots.
  const auto lower = view(sums.gram).cwiseAbs();
  const T curvature =
      (lower.rowwise().sum() + lower.colwise().sum().transpose() - lower.diagonal()).maxCoeff();
  if (curvature == 0) return;
  state.dictionary += static_cast<T>(step_size) / curvature * view(sums.correlation);
}

template struct Gradient<float>;
template struct Gradient<double>;

}  // namespace atomsmith::learning
