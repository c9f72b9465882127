#pragma once

#include "learning/auto/workspace.h"

namespace atomsmith::learning {

/// η for the next step, on a mini-batch that is this fraction of all signals.
template <class T>
double step_size(const Workspace<T>& work, double batch_fraction);

/// Takes `merged` steps as one, on that many mini-batches: the update that `Auto` gives.
/// Counts the signals into `tally` unless that is null.
template <class T>
void update_working_atoms(Workspace<T>& work, const Batch<T>& batches, int merged, const Job& job,
                          Tally* tally);

}  // namespace atomsmith::learning
