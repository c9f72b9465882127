#pragma once

#include "coding/greedy/omp.h"
#include "coding/stable/stable_fit.h"

namespace atomsmith::coding {

/// The lasso by active-set descent: the atom that most violates |dᵀr| ≤ λ joins, and the support is
/// refitted. Every step lowers the objective, so no rounding can lead it astray as it can a path. A
/// sparsity or residual bound is found by bisection on λ. The fit may hold any code to start from.
/// Returns whether the optimality conditions hold.
///
/// Cost: O(MK) for each atom that joins.
/// Source: the descent algorithm of Osborne, Presnell and Turlach (2000).
bool solve_lasso(StableFit& fit, const StopRule& stop);

/// The greedy pursuits of omp.h and nonnegative_omp.h, from an empty fit. Returns false if the
/// atoms ran out before the stop rule was met.
///
/// Cost: O(MK) for each step.
bool solve_greedy(StableFit& fit, const StopRule& stop, Selection selection,
                  const BlockLayout& layout);

}  // namespace atomsmith::coding
