// The default learner.

#include <cmath>

#include "kernels/eigen.h"
#include "learning/algorithms.h"
#include "learning/dictionary.h"
#include "learning/least_squares.h"
#include "learning/regroup.h"

namespace atomsmith {
namespace {

template <class T>
void learn_from(const Training<T>& training, const Batch<T>& batch, const Job& job) {
  State<T>& state = training.state;
  Sums<T> sums(training.plan.length, training.plan.atoms);
  if (state.gram.size() > 0) view(sums.gram) = T{0.5} * state.gram;
  Pass<T>(state.dictionary, training.plan.rule, state.blocks, &state.tally).add(batch, job, sums);
  state.gram = view(sums.gram);
  refit(training, std::move(sums), state.dictionary, job);
  Random random = training.random();
  normalise(state.dictionary, training.options.nonnegative_atoms, random);
}

}  // namespace

template <class T>
void auto_epoch(const Training<T>& training, Chunks<T>& signals) {
  if (training.plan.finds_blocks) regroup(training, signals.read(0), training.job.part(0, 0));
  Random random = training.random();
  for_each_minibatch(
      signals, auto_feed(training.options, training.plan).size, random, training.job,
      [&](const Batch<T>& batch, const Job& job) { learn_from(training, batch, job); });
  training.state.converged = std::ssize(training.state.history) + 1 >= kDefaultEpochs;
}

template <class T>
void auto_stream(const Training<T>& training, const Batch<T>& recent, Index count) {
  if (training.plan.finds_blocks) regroup(training, recent, training.job.part(0, 0));
  learn_from(training, recent.last(count), training.job);
}

Feed auto_feed(const LearnOptions& options, const Plan& plan) {
  return {.size = options.batch_size.value_or(4 * plan.atoms)};
}

template void auto_epoch(const Training<float>&, Chunks<float>&);
template void auto_epoch(const Training<double>&, Chunks<double>&);
template void auto_stream(const Training<float>&, const Batch<float>&, Index);
template void auto_stream(const Training<double>&, const Batch<double>&, Index);

}  // namespace atomsmith
