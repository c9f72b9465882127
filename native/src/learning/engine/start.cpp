#include "learning/engine/start.h"

#include <numeric>

#include "learning/engine/batches.h"
#include "learning/engine/scale.h"
#include "linalg/orthonormal.h"

namespace atomsmith::learning {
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

}  // namespace

template <class T>
void start(const LearnOptions& options, const Training<T>& training, Chunks<T>& signals) {
  const Plan& plan = training.plan;
  State<T>& state = training.state;
  const double energy = signals.size() > 0 ? typical_energy(signals.read_spread(0)) : 0;
  state.energy = energy > 0 ? energy : 1;

  Random random = training.random();
  if (options.init) {
    Matrix<double> given = *options.init;
    linalg::normalise(given, options.nonnegative_atoms, random);
    state.dictionary = given.cast<T>();
  } else {
    state.dictionary = options.start == Start::kDct ? overcomplete_dct<T>(plan.length, plan.atoms)
                                                    : first_signals(plan, signals);
    linalg::normalise(state.dictionary, options.nonnegative_atoms, random);
  }

  state.blocks = options.coding.blocks;
  if (plan.block_size > 0 && state.blocks.empty()) {
    state.blocks.resize(plan.atoms);
    std::iota(state.blocks.begin(), state.blocks.end(), 0);
  }
  state.tally = {.uses = std::vector<double>(plan.atoms)};
}

template void start(const LearnOptions&, const Training<float>&, Chunks<float>&);
template void start(const LearnOptions&, const Training<double>&, Chunks<double>&);

}  // namespace atomsmith::learning
