// Online dictionary learning of Mairal, Bach, Ponce and Sapiro, with mini-batches.

#include <cmath>

#include "kernels/eigen.h"
#include "learning/least_squares.h"
#include "learning/steps.h"

namespace atomsmith {
namespace {

/// The paper's B = XWᵀ is kept as the pull B − D·A, in which a missing entry simply has no part.
template <class T>
void learn_from(const Training<T>& training, const Batch<T>& batch, double seen, const Job& job) {
  State<T>& state = training.state;
  Sums<T> sums(training.plan.length, training.plan.atoms);
  if (state.pull.cols() == training.plan.atoms) {
    // Codes from early, poor dictionaries fade: about the latest sixteenth of the past counts.
    const auto kept = static_cast<T>(std::pow(seen / (seen + batch.count), 15));
    view(sums.pull) = kept * state.pull;
    view(sums.gram) = kept * state.gram;
  }
  Pass<T>(state.dictionary, training.plan.rule, {}, &state.tally).add(batch, job, sums);
  descend(training, sums, state.dictionary);
  state.pull = view(sums.pull);
  state.gram = view(sums.gram);
}

}  // namespace

struct Odl {
  template <class T>
  static void epoch(const Training<T>& training, Chunks<T>& signals) {
    Random random = training.random();
    const Index size = feed(training.options, training.plan).size;
    double seen = training.state.seen;
    for_each_minibatch(
        signals, [=] { return size; }, random, training.job,
        [&](const Batch<T>& batch, const Job& job) {
          learn_from(training, batch, seen, job);
          seen += static_cast<double>(batch.count);
        });
  }

  template <class T>
  static void stream(const Training<T>& training, const Batch<T>& recent, Index count) {
    learn_from(training, recent.last(count), training.state.seen, training.job);
  }

  static Feed feed(const LearnOptions& options, const Plan& plan) {
    return {.size = options.batch_size.value_or(2 * plan.atoms)};
  }
};

template Steps<float> steps_of<float, Odl>();
template Steps<double> steps_of<double, Odl>();

}  // namespace atomsmith
