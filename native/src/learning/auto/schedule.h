#pragma once

#include <span>

#include "atomsmith/matrix.h"

namespace atomsmith::learning {

/// The steps of `auto` in a round, after which it prunes atoms and finds blocks.
inline constexpr int kRoundSteps = 12;

/// The first steps, which code with the lasso.
inline constexpr int kWarmUpSteps = 2 * kRoundSteps;

/// A change of cost below this share is not worth acting on.
inline constexpr double kWorthwhileGain = 0.03;

/// Whether the search is over: the last third of its rounds did little better than the third
/// before. Erratic costs can hide a slow descent, so in the first rounds twice their standard error
/// counts as gain.
bool has_plateaued(std::span<const double> costs);

/// The weight of the working atoms in the dictionary's running mean, while searching. The mean
/// keeps up with a search that gains fast, and otherwise smooths its jitter.
double search_averaging_weight(std::span<const double> costs);

/// The same while settling, for the latest `merged` of so many steps. The mean then weighs step t
/// in proportion to t.
double settling_averaging_weight(int settling_steps, int merged);

/// The step size after t settling steps, on batches that are `batch_fraction` of the data:
///
///   η = max(1 / (1 + (t + 1)/10), 3·batch_fraction), and at most 1.
///
/// It shrinks only until a batch's noise is that of all the data. The atoms then fluctuate by about
/// their sampling error, and their mean beats any one step's.
double settling_step_size(int settling_steps, double batch_fraction);

/// How many steps to take as one. Small steps on several batches add up to one larger step on them
/// all, which needs only one Gram matrix and one solve, and leaves more for the threads to share.
int steps_to_merge(double step_size, double batch_bytes);

/// Whether settling has lasted for half of all steps and for twelve rounds, and its last quarter
/// lowered the cost by under half a percent. Costs below `negligible` are mere rounding.
bool has_converged(int steps, int settling_steps, std::span<const double> costs, double negligible);

}  // namespace atomsmith::learning
