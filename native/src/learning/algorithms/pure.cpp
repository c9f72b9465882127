#include "learning/algorithms/pure.h"

#include <algorithm>
#include <utility>

#include "learning/updates/least_squares.h"

namespace atomsmith::learning {
namespace {

/// By default an epoch has the paper's five refits, which keeps its cost linear in the signals.
constexpr Index kRefits = 5;

}  // namespace

template <class T>
void Pure<T>::epoch(const Training<T>& training, Chunks<T>& signals) {
  state = {};
  const Index count = signals.signal_count();
  const Index every = period.value_or(std::max<Index>(count / kRefits, 1));
  RecursiveLeastSquares<T> rls(training, options);
  for (Index first = 0, end = 0; first < count; first = end) {
    end = first + std::min(every, count - first);
    const Job job = training.job.part(1.0 * first / count, 1.0 * end / count);
    rls.learn(signals, first, end, job.part(0, 0.5));
    if (end - first < every) break;  // The last signals make no whole period.
    // RLS has tallied each signal once, so these codes are not counted.
    ResidualSums<T> sums = code_and_sum(training, signals, end, job.part(0.5, 1), nullptr);
    least_squares_update(training, std::move(sums), training.state.dictionary, job);
  }
}

template <class T>
void Pure<T>::stream(const Training<T>& training, const Batch<T>& recent, Index count) {
  const Plan& plan = training.plan;
  Matrix<T>& dictionary = training.state.dictionary;
  RecursiveLeastSquares<T> rls(training, options, state);
  rls.learn(recent.last(count), training.job.part(0, 0.5));
  if (count == stream_batching(plan).size) {
    ResidualSums<T> sums(plan.length, plan.atoms);
    CodingPass<T>(dictionary, plan.rule, {}, nullptr).add(recent, training.job.part(0.5, 1), sums);
    least_squares_update(training, std::move(sums), dictionary, training.job);
  }
  state = rls.normalise_and_save();
}

template <class T>
StreamBatching Pure<T>::stream_batching(const Plan& plan) const {
  const Index kept = window.value_or(20 * plan.atoms);
  return {.size = period.value_or(std::max<Index>(kept / kRefits, 1)), .window = kept};
}

template struct Pure<float>;
template struct Pure<double>;

}  // namespace atomsmith::learning
