#pragma once

#include "learning/algorithms/rls_dla.h"

namespace atomsmith::learning {

/// MOD with coefficient update. In the first epoch, each new signal n has all signals so far coded
/// again, and then D ← Xₙ·Wₙ†. Later epochs are those of RLS-DLA.
///
/// Cost of the first epoch: N²/2 codes, and O(N·K³). Source: Algorithm 3 of Eksioglu (2014).
template <class T>
struct ModCu {
  RlsDla<T> rls;

  explicit ModCu(const LearnOptions& options) : rls(options) {}

  void epoch(const Training<T>& training, Chunks<T>& signals);
};

}  // namespace atomsmith::learning
