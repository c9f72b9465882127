#pragma once

#include "coding/pursuit.h"

namespace atomsmith::coding {

/// What a greedy pursuit adds to the support I at each step, for unit atoms and the residual r.
enum class Selection : std::uint8_t {
  kCorrelation,  ///< OMP: the atom with the largest |dᵀr|.
  kErrorDrop,    ///< ORMP: that with the largest (dᵀr)² / ‖d − P_I d‖², where P_I projects on I.
  kBlock,        ///< Block OMP: the block B with the largest ‖P_B r‖.
};

/// Greedy pursuit for min ‖x − Dw‖² subject to ‖w‖₀ ≤ S. Each step selects, and then refits the
/// whole support: w_I = G_II⁻¹·D_Iᵀx, with G = DᵀD. It does not need r itself, since Dᵀr = Dᵀx −
/// G_I·w_I.
///
/// Cost: O(MK²) once for G, then O(MK + KS² + S³) for each signal. Without G, as under a mask or
/// for few signals, it is O(MKS).
///
/// Sources: OMP is by Pati, Rezaiifar and Krishnaprasad (1993), and this Gram form is the Batch-OMP
/// of Rubinstein, Zibulevsky and Elad (2008). ORMP is in Cotter, Adler, Rao and Kreutz-Delgado
/// (1999), and block OMP in Eldar, Kuppinger and Bölcskei (2010).
template <class T>
std::unique_ptr<Pursuit<T>> make_greedy(const PreparedDictionary<T>& atoms, const StopRule& stop,
                                        Selection selection);

}  // namespace atomsmith::coding
