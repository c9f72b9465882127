// The periodically updated RLS estimate: the PURE-DLA paper's Algorithm 4.

#include "learning/least_squares.h"
#include "learning/recursion.h"
#include "learning/steps.h"

namespace atomsmith {
namespace {

/// By default an epoch has the paper's five refits, which keeps its cost linear in the signals.
constexpr Index kRefits = 5;

}  // namespace

struct Pure {
  template <class T>
  static void epoch(const Training<T>& training, Chunks<T>& signals) {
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
  static void stream(const Training<T>& training, const Batch<T>& recent, Index count) {
    State<T>& state = training.state;
    Recursion<T> recursion(training);
    recursion.learn(recent.last(count), training.job.part(0, 0.5));
    if (count == feed(training.options, training.plan).size) {
      Sums<T> sums(training.plan.length, training.plan.atoms);
      Pass<T>(state.dictionary, training.plan.rule, {}, nullptr)
          .add(recent, training.job.part(0.5, 1), sums);
      refit(training, std::move(sums), state.dictionary, training.job);
    }
    recursion.keep_for_stream();
  }

  static Feed feed(const LearnOptions& options, const Plan& plan) {
    const Index window = options.window.value_or(20 * plan.atoms);
    return {.size = options.period.value_or(std::max<Index>(window / kRefits, 1)),
            .window = window};
  }
};

template Steps<float> steps_of<float, Pure>();
template Steps<double> steps_of<double, Pure>();

}  // namespace atomsmith
