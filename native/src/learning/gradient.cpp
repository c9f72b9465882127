// The gradient update of Olshausen and Field: equation 7 of the PURE-DLA paper.

#include "kernels/eigen.h"
#include "learning/algorithms.h"
#include "learning/pass.h"

namespace atomsmith {

template <class T>
void gradient_epoch(const Training<T>& training, Chunks<T>& signals) {
  State<T>& state = training.state;
  const Sums<T> sums =
      sum_over(training, signals, signals.signal_count(), training.job, &state.tally);

  // No eigenvalue of WWᵀ exceeds its largest absolute row sum, so 1/that never overshoots.
  const auto lower = view(sums.gram).cwiseAbs();
  const T curvature =
      (lower.rowwise().sum() + lower.colwise().sum().transpose() - lower.diagonal()).maxCoeff();
  if (curvature == 0) return;
  state.dictionary += static_cast<T>(training.options.step_size) / curvature * view(sums.pull);
}

template void gradient_epoch(const Training<float>&, Chunks<float>&);
template void gradient_epoch(const Training<double>&, Chunks<double>&);

}  // namespace atomsmith
