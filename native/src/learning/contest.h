#pragma once

#include <vector>

#include "base/job.h"
#include "coding/rule.h"

namespace atomsmith {

struct Contest {
  std::vector<int> losers;        ///< The atoms that the signals can best do without.
  std::vector<int> worst_served;  ///< All signals, by falling cost.
  double cost = 0;                ///< The mean cost of a signal without the losers.
  double noise = 0;               ///< The median squared error of a value.
};

/// Drops `count` atoms, or blocks if there are any, one at a time. An atom's worth is measured, by
/// coding its users without it, so a twin, a blend of two others and a fourth atom in a space of
/// three all come out worthless.
template <class T>
Contest hold_contest(const MatrixRef<T>& atoms, const Rule& rule, std::span<const int> blocks,
                     const Batch<T>& signals, Index count, const Job& job);

}  // namespace atomsmith
