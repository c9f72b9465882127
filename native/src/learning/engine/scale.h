#pragma once

#include "coding/chunks.h"

namespace atomsmith::learning {

/// ‖x‖² of signal n, over the values that are not missing.
template <class T>
double energy_of(const coding::Batch<T>& signals, Index n) {
  const auto values = signals.matrix().col(n).array();
  return signals.masked ? values.isNaN().select(0, values).square().sum() : values.square().sum();
}

/// Throws if sums of squares over the signals would leave T's range. Later chunks of a stream
/// `may_fade`, since a quiet stretch does no harm.
template <class T>
void check_scale(coding::Chunks<T>& signals, bool may_fade);

/// The mean squared norm of a signal, without extreme outliers. 0 if all are zero.
template <class T>
double typical_energy(const coding::Batch<T>& signals);

}  // namespace atomsmith::learning
