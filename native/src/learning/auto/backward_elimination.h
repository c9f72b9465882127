#pragma once

#include <cmath>
#include <vector>

#include "coding/codes.h"
#include "learning/engine/training.h"

namespace atomsmith::learning {

/// The stop rule's penalty on code n, in units of squared error.
template <class T>
double penalty_of(const Rule& rule, Index length, const Codes<T>& codes, Index n) {
  const auto& stop = rule.stop;
  // Under a residual bound ε, an atom costs 8ε²/M: about what the best one would explain of noise.
  const double each = stop.penalty + 8 * stop.residual * stop.residual / length;
  double total = each * (codes.indptr[n + 1] - codes.indptr[n]);
  if (rule.coder == Coder::kLasso) {
    coding::for_each_entry(codes, n, [&](Index, double weight) {
      total += 2 * stop.l1 * std::abs(weight) + stop.l2 * weight * weight;
    });
  }
  return total;
}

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
/// The largest term hardly counts, so that no atom lives on one signal. A duplicate, a blend of two
/// others, and a fourth atom in a space of three all have none. Utilities are estimated from a few
/// signals first, and measured only when they are the least.
///
/// Cost: the signals' codes, 8·K more, and at least two for each signal that uses a pruned atom.
/// The method is our own, after backward elimination in regression, with the lazy evaluation of
/// greedy subset selection.
template <class T>
Pruning backward_elimination(const MatrixRef<T>& atoms, const Rule& rule,
                             std::span<const int> blocks, const Batch<T>& signals, Index count,
                             const Job& job);

}  // namespace atomsmith::learning
