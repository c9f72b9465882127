#pragma once

#include "learning/auto/workspace.h"

namespace atomsmith::learning {

/// Finds the blocks, if the plan has any. Where they are given, the search moves the atoms to the
/// places that suit them instead.
template <class T>
void update_block_structure(Workspace<T>& work, const Job& job);

/// Swaps blocks for as long as that lowers the error.
template <class T>
void swap_blocks(Workspace<T>& work, const Job& job);

}  // namespace atomsmith::learning
