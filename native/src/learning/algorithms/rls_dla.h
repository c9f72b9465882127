#pragma once

#include "learning/updates/recursive_least_squares.h"

namespace atomsmith::learning {

/// RLS-DLA: codes one signal, and moves all atoms by a step of recursive least squares, D ← D +
/// α·(x − Dw)·uᵀ. `RecursiveLeastSquares` has the whole update.
///
/// Cost of an epoch: N codes, and O(N·(MK + K²)).
/// Sources: Skretting and Engan (2010), and Algorithm 2 of Eksioglu (2014).
template <class T>
struct RlsDla {
  RlsOptions options;
  RlsState<T> state;

  explicit RlsDla(const LearnOptions& given) : options(given) {}

  void epoch(const Training<T>& training, Chunks<T>& signals);
  void stream(const Training<T>& training, const Batch<T>& recent, Index count);
  [[nodiscard]] StreamBatching stream_batching(const Plan& plan) const;
};

}  // namespace atomsmith::learning
