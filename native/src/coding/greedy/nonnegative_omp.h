#pragma once

#include "coding/pursuit.h"

namespace atomsmith::coding {

/// Non-negative OMP, for min ‖x − Dw‖² subject to w ≥ 0 and ‖w‖₀ ≤ S. The atom with the largest
/// positive dᵀr joins, and the support is refitted by non-negative least squares, in which an atom
/// whose weight reaches zero leaves.
///
/// Cost: O(MK) for Dᵀx, and O(KS + S²) for each atom that joins or leaves.
/// Sources: Bruckstein, Elad and Zibulevsky (2008), with the active set of Lawson and Hanson
/// (1974).
template <class T>
std::unique_ptr<Pursuit<T>> make_nonnegative_omp(const PreparedDictionary<T>& atoms,
                                                 const StopRule& stop);

}  // namespace atomsmith::coding
