#include "learning/algorithms/odl.h"

#include <cmath>

#include "learning/engine/batches.h"
#include "learning/updates/coordinate_descent.h"
#include "simd/eigen.h"

namespace atomsmith::learning {

template <class T>
void Odl<T>::learn(const Training<T>& training, const Batch<T>& batch, double seen,
                   const Job& job) {
  Matrix<T>& dictionary = training.state.dictionary;
  ResidualSums<T> sums(training.plan.length, training.plan.atoms);
  if (state.correlation.size() > 0) {
    // Codes from early, poor dictionaries fade: about the latest sixteenth of the past counts.
    const auto beta = static_cast<T>(std::pow(seen / (seen + batch.count), 15));
    view(sums.correlation) = beta * state.correlation;
    view(sums.gram) = beta * state.gram;
  }
  CodingPass<T>(dictionary, training.plan.rule, {}, &training.state.tally).add(batch, job, sums);
  coordinate_descent(training, sums, dictionary);
  state.correlation = view(sums.correlation);
  state.gram = view(sums.gram);
}

template <class T>
void Odl<T>::epoch(const Training<T>& training, Chunks<T>& signals) {
  Random random = training.random();
  const Index size = stream_batching(training.plan).size;
  double seen = training.state.seen;
  for_each_minibatch(
      signals, [=] { return size; }, random, training.job,
      [&](const Batch<T>& batch, const Job& job) {
        learn(training, batch, seen, job);
        seen += static_cast<double>(batch.count);
      });
}

template <class T>
void Odl<T>::stream(const Training<T>& training, const Batch<T>& recent, Index count) {
  learn(training, recent.last(count), training.state.seen, training.job);
}

template <class T>
StreamBatching Odl<T>::stream_batching(const Plan& plan) const {
  return {.size = batch_size.value_or(2 * plan.atoms)};
}

template struct Odl<float>;
template struct Odl<double>;

}  // namespace atomsmith::learning
