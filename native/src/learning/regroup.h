#pragma once

#include "coding/batch_coder.h"
#include "learning/training.h"

namespace atomsmith {

/// Lines 3 to 6 of the poster's Algorithm 1: codes the signals atom by atom, and groups the atoms
/// that they use together.
template <class T>
std::vector<int> group_atoms(const MatrixRef<T>& dictionary, const Rule& rule,
                             const StructureOptions& options, const Batch<T>& signals,
                             const Job& job);

template <class T>
void regroup(const Training<T>& training, const Batch<T>& signals, const Job& job) {
  training.state.blocks = group_atoms<T>(training.state.dictionary, training.plan.rule,
                                         training.options.structure, signals, job);
}

}  // namespace atomsmith
