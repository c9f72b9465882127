#pragma once

// The steps of `auto` only aim at the caller's error. These functions measure it.

#include "learning/auto/workspace.h"

namespace atomsmith::learning {

/// The mean cost of the signals when these atoms code them by the rule: ‖x − Dw‖² plus its penalty.
template <class T>
double mean_cost(const Workspace<T>& work, const Matrix<T>& atoms, const Rule& rule,
                 const Batch<T>& signals, const Job& job);

/// Switches to the caller's coder for good, if it codes the sample `factor` times worse than ORMP.
/// Atoms that were learned with ORMP may be too coherent for OMP to choose among them.
template <class T>
void switch_coder_if_worse(Workspace<T>& work, double factor, const Job& job);

/// Ends an epoch: the running mean becomes the dictionary, unless the caller's coder did clearly
/// better with an earlier dictionary or with the start.
template <class T>
void select_dictionary(Workspace<T>& work, const Job& job);

}  // namespace atomsmith::learning
