#pragma once

#include "coding/chunks.h"

namespace atomsmith::learning {

/// Throws if sums of squares over the signals would leave T's range. Later chunks of a stream
/// `may_fade`, since a quiet stretch does no harm.
template <class T>
void check_scale(coding::Chunks<T>& signals, bool may_fade);

/// The mean squared norm of a signal, without extreme outliers. 0 if all are zero.
template <class T>
double typical_energy(const coding::Batch<T>& signals);

}  // namespace atomsmith::learning
