#pragma once

#include "learning/updates/coding_pass.h"

namespace atomsmith::learning {

/// One sweep of block coordinate descent on ‖X − DW‖², an atom at a time:
///
///   dⱼ ← normalise(dⱼ + (RWᵀ)ⱼ / ((WWᵀ)ⱼⱼ + δ))
///
/// The residual correlation in `sums` follows the atoms as they move.
///
/// Cost: O(MK²). Source: Algorithm 2 of Mairal, Bach, Ponce and Sapiro (2010), but on the unit
/// sphere and not in the ball.
template <class T>
void coordinate_descent(const Training<T>& training, ResidualSums<T>& sums, Matrix<T>& dictionary);

}  // namespace atomsmith::learning
