#include "learning/algorithms/mod_cu.h"

#include <utility>

#include "learning/updates/least_squares.h"

namespace atomsmith::learning {

template <class T>
void ModCu<T>::epoch(const Training<T>& training, Chunks<T>& signals) {
  State<T>& state = training.state;
  if (!state.history.empty()) {
    rls.epoch(training, signals);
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
    ResidualSums<T> sums =
        code_and_sum(training, signals, n, job, n == count ? &state.tally : nullptr);
    least_squares_update(training, std::move(sums), state.dictionary, job);
  }
}

template struct ModCu<float>;
template struct ModCu<double>;

}  // namespace atomsmith::learning
