#pragma once

#include "learning/auto/state.h"

namespace atomsmith::learning {

/// The default learner: MOD on small random mini-batches, whose noise shakes it out of the poor
/// minima in which batch learners stay. A step with the step size η ≤ 1 codes a mini-batch, and
/// then:
///
///   A ← (1 − η/2)·A + WWᵀ,   D ← normalise(D + 2·(X − DW)Wᵀ·(A + μI)⁻¹)
///
/// A holds about 2/η batches, so this is the share η of MOD's step on one. μ is eight times the
/// mean squared error of a signal. W is not found by the caller's coder, but as `coding_rule` in
/// step.cpp says. These steps move the *working atoms*, and the result is a running mean of them. A
/// *round* is twelve steps. There are two phases:
///
/// 1. Search, with η = 1 and K/8 + 2 spare atoms. After each round, backward elimination prunes the
///    extra number, and the worst-coded signals come in as new spares. A then starts afresh.
/// 2. Settling, once the cost has stopped falling. The spares go, and η shrinks. Small steps are
///    merged: j of them become one step on j batches, with the decay 1 − jη/2. Real signals get
///    four safeguards. Loud ones are scaled down (outliers.h). The steps go over to the caller's
///    coder, and to coordinate descent, where that coder needs other atoms than ORMP. The mean
///    becomes the dictionary only if that coder does better with it (selection.h). A stream replays
///    a reservoir of its past (reservoir.h).
///
/// Cost of a step: 3·K codes, and O(K³ + MK²). A round of the search adds about 80·K/min(S, 8) +
/// 30·K codes.
///
/// The method is our own. Its steps are closest to the mini-batches of Mairal, Bach, Ponce and
/// Sapiro (2010), with an exact solve. The mean is that of Polyak and Juditsky (1992), and the
/// search is a stricter form of K-SVD's replacement of unused atoms.
template <class T>
struct Auto {
  AutoOptions options;
  AutoState<T> state;

  explicit Auto(const LearnOptions& given) : options(given) {}

  void epoch(const Training<T>& training, Chunks<T>& signals);
  void stream(const Training<T>& training, const Batch<T>& recent, Index count);
  [[nodiscard]] StreamBatching stream_batching(const Plan& plan) const;
  [[nodiscard]] bool converged() const { return state.phase == Phase::kConverged; }
};

}  // namespace atomsmith::learning
