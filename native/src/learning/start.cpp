#include "learning/start.h"

#include <cmath>
#include <numeric>

#include "base/check.h"
#include "learning/dictionary.h"

namespace atomsmith {
namespace {

/// The first K signals, as in the papers. Atoms that have no signal stay zero.
template <class T>
Matrix<T> first_signals(const Plan& plan, Chunks<T>& signals) {
  Matrix<T> atoms = Matrix<T>::Zero(plan.length, plan.atoms);
  Index filled = 0;
  for_each_batch(signals, 0, std::min(plan.atoms, signals.signal_count()), {},
                 [&](const Batch<T>& batch, const Job&) {
                   atoms.middleCols(filled, batch.count) = batch.matrix();
                   filled += batch.count;
                 });
  return atoms;
}

/// The mean squared norm of a signal. Throws if sums of such would leave T's range.
template <class T>
double mean_energy(Chunks<T>& signals) {
  double total = 0;
  bool any = false;
  for_each_batch(signals, 0, signals.signal_count(), {}, [&](const Batch<T>& batch, const Job&) {
    for (Index n = 0; n < batch.count; ++n) {
      const auto values = batch.matrix().col(n).array();
      total +=
          batch.masked ? values.isNaN().select(0, values).square().sum() : values.square().sum();
      any = any || (values.abs() > 0).any();
    }
  });
  if (!any) return 0;
  constexpr double kRange = std::is_same_v<T, float> ? 1e12 : 1e100;
  const double energy = total / static_cast<double>(signals.signal_count());
  require(std::sqrt(energy) >= 1 / kRange && std::sqrt(energy) <= kRange, "signals",
          "must have a root-mean-square norm from ", 1 / kRange, " to ", kRange,
          " to be learned from in this precision, but are ", energy > 1 ? "larger" : "smaller",
          "; rescale them");
  return energy;
}

}  // namespace

template <class T>
void start(const Training<T>& training, Chunks<T>& signals) {
  const auto& [options, plan, state, job, span] = training;
  const double energy = mean_energy(signals);
  state.energy = energy > 0 ? energy : 1;

  Random random = training.random();
  if (options.init) {
    Matrix<double> given = *options.init;
    normalise(given, options.nonnegative_atoms, random);
    state.dictionary = given.cast<T>();
  } else {
    state.dictionary = options.start == Start::kDct ? overcomplete_dct<T>(plan.length, plan.atoms)
                                                    : first_signals(plan, signals);
    normalise(state.dictionary, options.nonnegative_atoms, random);
  }

  state.blocks = options.coding.blocks;
  if (plan.block_size > 0 && state.blocks.empty()) {
    state.blocks.resize(plan.atoms);
    std::iota(state.blocks.begin(), state.blocks.end(), 0);
  }
  state.tally = {.uses = std::vector<double>(plan.atoms)};
}

template void start(const Training<float>&, Chunks<float>&);
template void start(const Training<double>&, Chunks<double>&);

}  // namespace atomsmith
