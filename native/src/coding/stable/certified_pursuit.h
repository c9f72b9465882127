#pragma once

#include <optional>

#include "coding/greedy/omp.h"

namespace atomsmith::coding {

/// A fast pursuit that is backed by the stable solvers.
///
/// The fast one lists in `Codes::unmet` each signal whose answer it cannot vouch for: a lasso code
/// that fails the optimality conditions, or a code that may miss the residual bound. Those are
/// coded again by QR in double. Only the signals that defeat this too stay in the list.
///
/// `selection` is that of a greedy pursuit, and empty for the lasso.
template <class T>
std::unique_ptr<Pursuit<T>> certified(std::unique_ptr<Pursuit<T>> fast,
                                      const PreparedDictionary<T>& atoms, const StopRule& stop,
                                      std::optional<Selection> selection);

}  // namespace atomsmith::coding
