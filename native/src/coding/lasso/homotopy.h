#pragma once

#include "coding/pursuit.h"

namespace atomsmith::coding {

/// The lasso and the elastic net: min ½‖x − Dw‖² + λ‖w‖₁ + ½·l2·‖w‖², for λ = l1.
///
/// The minimiser is piecewise linear in λ. On a piece with support I and signs s it moves along
/// (G_II + l2·I)⁻¹s, where G = DᵀD. The correlations dᵀr − l2·w are then λs on I, and smaller off
/// it. The path starts at λ = max |dᵀx|, and a piece ends when another correlation reaches ±λ, or a
/// weight reaches zero.
///
/// Cost: O(MK) for Dᵀx, and O(KS + S²) for each piece, of which there are about S.
/// Sources: the homotopy of Osborne, Presnell and Turlach (2000), which is the LARS of Efron,
/// Hastie, Johnstone and Tibshirani (2004) with its lasso step.
template <class T>
std::unique_ptr<Pursuit<T>> make_lasso(const PreparedDictionary<T>& atoms, const StopRule& stop);

}  // namespace atomsmith::coding
