// The periodically updated RLS estimate: the PURE-DLA paper's Algorithm 4.

#include "learning/algorithms.h"
#include "learning/least_squares.h"
#include "learning/recursion.h"

namespace atomsmith {
namespace {

/// By default an epoch has the paper's five refits, which keeps its cost linear in the signals.
constexpr Index kRefits = 5;

}  // namespace

template <class T>
void pure_epoch(const Training<T>& training, Chunks<T>& signals) {
  const Index count = signals.signal_count();
  const Index period = training.options.period.value_or(std::max<Index>(count / kRefits, 1));
  Recursion<T> recursion(training);
  for (Index first = 0, end = 0; first < count; first = end) {
    end = first + std::min(period, count - first);
    const Job job = training.job.part(1.0 * first / count, 1.0 * end / count);
    recursion.learn(signals, first, end, job.part(0, 0.5));
    if (end % period != 0) break;
    refit(training, sum_over(training, signals, end, job.part(0.5, 1), nullptr),
          training.state.dictionary, job);
  }
}

/// A stream cannot go back to its first signal, so it refits on a window of the latest.
template <class T>
void pure_stream(const Training<T>& training, const Batch<T>& recent, Index count) {
  State<T>& state = training.state;
  Recursion<T> recursion(training);
  recursion.learn(recent.last(count), training.job.part(0, 0.5));
  if (count == pure_feed(training.options, training.plan).size) {
    Sums<T> sums(training.plan.length, training.plan.atoms);
    Pass<T>(state.dictionary, training.plan.rule, {}, nullptr)
        .add(recent, training.job.part(0.5, 1), sums);
    refit(training, std::move(sums), state.dictionary, training.job);
  }
  recursion.keep_for_stream();
}

Feed pure_feed(const LearnOptions& options, const Plan& plan) {
  const Index window = options.window.value_or(20 * plan.atoms);
  return {.size = options.period.value_or(std::max<Index>(window / kRefits, 1)), .window = window};
}

template void pure_epoch(const Training<float>&, Chunks<float>&);
template void pure_epoch(const Training<double>&, Chunks<double>&);
template void pure_stream(const Training<float>&, const Batch<float>&, Index);
template void pure_stream(const Training<double>&, const Batch<double>&, Index);

}  // namespace atomsmith
