#pragma once

#include <optional>

#include "learning/auto/state.h"
#include "learning/updates/partial_whitening.h"
#include "linalg/orthonormal.h"

namespace atomsmith::learning {

/// What the parts of `auto` share during one epoch, or one batch of a stream.
template <class T>
struct Workspace {
  const Training<T>& training;
  const AutoOptions& options;
  AutoState<T>& own;           ///< Its own state. That of all learners is in `training`.
  Batch<T> evaluation_sample;  ///< Signals that stand for all. Errors are reported, and blocks
                               ///< swapped, on these.
  Batch<T> sample;             ///< Its first ones, which do for all other work.
  double signal_count;         ///< Of all signals.

  const Plan& plan = training.plan;

  std::vector<int>& blocks = training.state.blocks;
  Random random = training.random();
  std::optional<PartialWhitening<T>> cached_whitening;

  /// For a step, or the search, that is free to code otherwise than the caller will.
  const PartialWhitening<T>& whitening() {
    if (own.callers_coder || plan.rule.coder == Coder::kLasso) return cached_whitening.emplace();
    return cached_whitening ? *cached_whitening : cached_whitening.emplace(sample);
  }

  void normalise_working_atoms() { linalg::normalise(own.working, plan.nonnegative_atoms, random); }
};

}  // namespace atomsmith::learning
