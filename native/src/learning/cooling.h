#pragma once

// The default learner's schedule: when its search ends, and how its steps shrink after that.

#include <span>

#include "atomsmith/matrix.h"

namespace atomsmith {

/// A change of cost below this share is not worth acting on.
inline constexpr double kWorthwhileGain = 0.03;

/// Whether the last third of the rounds did little better than the third before. Erratic costs can
/// hide a slow descent, so for a good while they get the benefit of the doubt.
bool has_levelled(std::span<const double> costs);

/// The weight of the latest step in the answer, while searching. The answer keeps up with a search
/// that gains fast, and otherwise averages its jitter.
double following_pace(std::span<const double> costs);

/// The share of MOD's step to take after `settled` steps, on a batch that is `share` of the data.
/// It cools only until a batch's noise is that of all the data: the path then roams the
/// dictionaries that the data allow, whose mean beats any one of them.
double temperature(int settled, double share);

/// How many steps to take as one. Small steps on several batches add up to one larger step on them
/// all, which needs only one Gram matrix and one solve, and leaves more for the threads to share.
int stride_at(double temperature, double batch_bytes);

}  // namespace atomsmith
