#pragma once

#include "learning/engine/training.h"

namespace atomsmith::learning {

/// The most energy that a signal may have in learning: four times that of the 97th percentile.
template <class T>
double energy_limit(const Batch<T>& sample);

/// The signals, with those above the limit scaled down to it, in `storage` if there are any. That
/// is Huber's weighting by the norm: a loud signal still shows its direction, but cannot outvote
/// many.
template <class T>
Batch<T> limited(const Batch<T>& signals, double limit, Matrix<T>& storage);

}  // namespace atomsmith::learning
