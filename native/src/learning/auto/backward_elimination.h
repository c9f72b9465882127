#pragma once

#include <vector>

#include "learning/engine/training.h"

namespace atomsmith::learning {

struct Pruning {
  std::vector<int> pruned;       ///< The atoms that the signals can best do without.
  std::vector<int> worst_coded;  ///< All signals, by falling cost.
  double cost = 0;               ///< The mean cost of a signal without the pruned atoms.
  double noise = 0;              ///< The median signal's squared error per value, with all atoms.
};

/// Prunes `count` atoms, or blocks if there are any, one at a time. A signal's *cost* is ‖x − Dw‖²
/// plus the stop rule's penalty on w. The atom that goes is the one of least *utility*:
///
///   uₖ = Σ (its cost if coded without atom k − its cost now), over each signal that uses k.
///
/// So a duplicate, a blend of two others, and a fourth atom in a space of three all have none.
/// Utilities are estimated from a few signals first, and measured only when they are the least.
///
/// Cost: the signals' codes, 8·K more, and at least two for each signal that uses a pruned atom.
/// The method is our own, after backward elimination in regression, with the lazy evaluation of
/// greedy subset selection.
template <class T>
Pruning backward_elimination(const MatrixRef<T>& atoms, const Rule& rule,
                             std::span<const int> blocks, const Batch<T>& signals, Index count,
                             const Job& job);

}  // namespace atomsmith::learning
