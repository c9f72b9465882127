#pragma once

#include "learning/engine/training.h"

namespace atomsmith::learning {

/// Gradient descent on ‖X − DW‖². Each epoch codes all signals, and then takes one step:
///
///   D ← D + η·(X − DW)Wᵀ,   η = step_size / ‖WWᵀ‖_∞
///
/// Cost of an epoch: N codes. Sources: Olshausen and Field (1997), as equation 7 of Eksioglu (2014)
/// has it. The choice of η is our own.
template <class T>
struct Gradient {
  double step_size;

  explicit Gradient(const LearnOptions& options) : step_size(options.step_size) {}

  void epoch(const Training<T>& training, Chunks<T>& signals) const;
};

}  // namespace atomsmith::learning
