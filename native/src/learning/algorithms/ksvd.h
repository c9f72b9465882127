#pragma once

#include "learning/engine/training.h"

namespace atomsmith::learning {

/// K-SVD. Each epoch codes all signals, and then gives each atom and its weights in turn the best
/// rank-one fit to what the other atoms leave: dₖ, wₖ ← argmin ‖X − Σⱼ≠ₖ dⱼwⱼ − d·w‖².
///
/// Cost of an epoch: N codes, and O(NSM) for each power step. Memory: all residuals.
/// Source: Aharon, Elad and Bruckstein (2006).
template <class T>
struct Ksvd {
  void epoch(const Training<T>& training, Chunks<T>& signals) const;
};

/// K-SVD with one power step in place of each SVD: dₖ ← normalise(Eₖwₖᵀ), and then wₖ ← dₖᵀEₖ.
///
/// Cost of an epoch: N codes, and O(NSM). Source: Rubinstein, Zibulevsky and Elad (2008).
template <class T>
struct ApproximateKsvd {
  void epoch(const Training<T>& training, Chunks<T>& signals) const;
};

}  // namespace atomsmith::learning
