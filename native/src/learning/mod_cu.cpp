// MOD with coefficient update: the PURE-DLA paper's Algorithm 3 for one epoch, then RLS-DLA.

#include "base/check.h"
#include "learning/least_squares.h"
#include "learning/steps.h"

namespace atomsmith {

struct ModCu {
  template <class T>
  static void epoch(const Training<T>& training, Chunks<T>& signals) {
    State<T>& state = training.state;
    if (!state.history.empty()) {
      find_algorithm<T>("rls").steps().epoch(training, signals);
      return;
    }

    const Index count = signals.signal_count();
    const double codes = 0.5 * count * (count + 1.0);
    const auto atoms = static_cast<double>(training.plan.atoms);
    if ((codes * (training.plan.length + 64.0) + count * atoms * atoms) * atoms > 5e12) {
      training.job.notify(text("MOD-CU recodes all earlier signals after each new one: ", codes,
                               " codes for ", count,
                               " signals. This will be a very long run; pure and auto are not."));
    }
    for (Index n = 1; n <= count; ++n) {
      const Job job = training.job.part(0.5 * n * (n - 1.0) / codes, 0.5 * n * (n + 1.0) / codes);
      refit(training, sum_over(training, signals, n, job, n == count ? &state.tally : nullptr),
            state.dictionary, job);
    }
  }
};

template Steps<float> steps_of<float, ModCu>();
template Steps<double> steps_of<double, ModCu>();

}  // namespace atomsmith
