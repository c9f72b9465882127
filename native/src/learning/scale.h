#pragma once

#include "coding/chunks.h"

namespace atomsmith {

/// Throws if sums of squares over the signals would leave T's range. Later chunks of a stream
/// `may_fade`, since a quiet stretch does no harm.
template <class T>
void check_scale(Chunks<T>& signals, bool may_fade);

/// The mean squared norm of a signal, without any wild outliers; 0 for silence.
template <class T>
double typical_energy(const Batch<T>& signals);

}  // namespace atomsmith
