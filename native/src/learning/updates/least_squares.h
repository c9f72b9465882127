#pragma once

#include "learning/updates/coding_pass.h"

namespace atomsmith::learning {

/// MOD's update, the D that minimises ‖X − DW‖² + δ‖D − D₀‖² for the present D₀:
///
///   D ← D + RWᵀ(WWᵀ + δI)⁻¹
///
/// That is X·W† but for a tiny δ, which leaves unused atoms alone where the pseudo-inverse would
/// zero them for good. δ is `Training::ridge`, plus the rounding error of each atom's sums.
/// Non-negative atoms take three sweeps of coordinate descent instead.
///
/// Cost: O(K³ + MK²). Source: Engan, Aase and Husøy (1999).
template <class T>
void least_squares_update(const Training<T>& training, ResidualSums<T> sums, Matrix<T>& dictionary,
                          const Job& job);

}  // namespace atomsmith::learning
