// The gradient update of Olshausen and Field: equation 7 of the PURE-DLA paper.

#include "kernels/eigen.h"
#include "learning/pass.h"
#include "learning/steps.h"

namespace atomsmith {

struct Gradient {
  template <class T>
  static void epoch(const Training<T>& training, Chunks<T>& signals) {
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
};

template Steps<float> steps_of<float, Gradient>();
template Steps<double> steps_of<double, Gradient>();

}  // namespace atomsmith
