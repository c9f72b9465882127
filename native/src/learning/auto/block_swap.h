#pragma once

#include <vector>

#include "learning/engine/training.h"

namespace atomsmith::learning {

/// Replaces the block of least utility by the leading singular vectors of the largest residuals,
/// and takes six steps of MOD. If that ends with a lower ‖X − DW‖² than six steps without the swap,
/// the new block stays in `atoms`, and the numbers of its atoms are returned.
///
/// The atoms of a rare block have too little utility, one by one, to survive the search.
///
/// Cost: thirteen codes for each signal. The method is our own, and closest to K-SVD's replacement
/// of an unused atom by the worst-coded signal.
template <class T>
std::vector<int> swap_block(const Training<T>& training, const Batch<T>& signals, Matrix<T>& atoms,
                            const Job& job);

}  // namespace atomsmith::learning
