#include "learning/algorithms/ksvd.h"

#include "learning/updates/coding_pass.h"
#include "learning/updates/rank_one.h"

namespace atomsmith::learning {
namespace {

constexpr int kMostPowerSteps = 100;

/// It needs every residual at once, so signals that are read on demand get a sweep for each chunk.
template <class T>
void sweep(const Training<T>& training, Chunks<T>& signals, int power_steps) {
  State<T>& state = training.state;
  Padded<T> residuals;
  for (Index chunk = 0; chunk < signals.size(); ++chunk) {
    const Job job = training.job.nth_part(chunk, signals.size());
    const Codes<T> codes =
        CodingPass<T>(state.dictionary, training.plan.rule, state.blocks, &state.tally)
            .code(signals.read_spread(chunk), job.part(0, 0.5), residuals);
    rank_one_updates(training, codes, residuals, power_steps, job.part(0.5, 1));
  }
}

}  // namespace

template <class T>
void Ksvd<T>::epoch(const Training<T>& training, Chunks<T>& signals) const {
  sweep(training, signals, kMostPowerSteps);
}

template <class T>
void ApproximateKsvd<T>::epoch(const Training<T>& training, Chunks<T>& signals) const {
  sweep(training, signals, 1);
}

template struct Ksvd<float>;
template struct Ksvd<double>;
template struct ApproximateKsvd<float>;
template struct ApproximateKsvd<double>;

}  // namespace atomsmith::learning
