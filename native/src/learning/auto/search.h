#pragma once

#include "learning/auto/workspace.h"

namespace atomsmith::learning {

/// Ends a round of the search: replaces the least useful atoms by spares, and the spares by the
/// worst-coded signals. Returns whether the search is over, and then leaves its best dictionary.
template <class T>
bool end_search_round(Workspace<T>& work, const Job& job);

}  // namespace atomsmith::learning
