#pragma once

#include "atomsmith/codes.h"
#include "learning/engine/training.h"

namespace atomsmith::learning {

/// K-SVD's update. For each atom k in turn, take the signals that use it, and their residual
/// without it, Eₖ = R + dₖwₖ. The atom and its weights become the best rank-one approximation of
/// that:
///
///   dₖ, wₖ ← argmin ‖Eₖ − d·w‖²
///
/// A block of s atoms becomes the best approximation of rank s. It is found by up to `power_steps`
/// steps of subspace iteration, from the present weights. `residuals` is R, and is kept up to date.
///
/// Cost: O(NSM) for each power step. Sources: Aharon, Elad and Bruckstein (2006), and for blocks
/// the BK-SVD of Zelnik-Manor, Rosenblum and Eldar (2012).
template <class T>
void rank_one_updates(const Training<T>& training, const Codes<T>& codes, Padded<T>& residuals,
                      int power_steps, const Job& job);

}  // namespace atomsmith::learning
