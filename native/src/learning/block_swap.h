#pragma once

#include <vector>

#include "learning/training.h"

namespace atomsmith {

/// Puts the main directions of the largest residuals in place of the block that the signals can
/// best do without, and refits briefly. If that beats refitting alone, the new block stays in
/// `atoms`, and its atoms are returned.
///
/// The atoms of a rare block are worth too little one by one to win a place atom by atom.
template <class T>
std::vector<int> swap_block(const Training<T>& training, const Batch<T>& signals, Matrix<T>& atoms,
                            const Job& job);

}  // namespace atomsmith
