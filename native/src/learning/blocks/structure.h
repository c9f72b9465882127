#pragma once

#include "learning/engine/training.h"

namespace atomsmith::learning {

/// Codes the signals atom by atom, and clusters the atoms that they use together: lines 3 to 6 of
/// Algorithm 1 in Eksioglu's poster. Returns each atom's block number.
template <class T>
std::vector<int> group_atoms(const MatrixRef<T>& dictionary, const Rule& rule,
                             const StructureOptions& options, const Batch<T>& signals,
                             const Job& job);

/// Gives the learner the block structure that these signals suggest.
template <class T>
void regroup(const Training<T>& training, const StructureOptions& options, const Batch<T>& signals,
             const Job& job) {
  State<T>& state = training.state;
  state.blocks = group_atoms<T>(state.dictionary, training.plan.rule, options, signals, job);
}

}  // namespace atomsmith::learning
