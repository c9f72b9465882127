#pragma once

#include "learning/engine/training.h"

namespace atomsmith::learning {

/// The method of optimal directions. Each epoch codes all signals, and then sets D ← X·W†.
///
/// Cost of an epoch: N codes, and O(K³ + MK²).
/// Sources: Engan, Aase and Husøy (1999), and Algorithm 1 of Eksioglu (2014).
template <class T>
struct Mod {
  void epoch(const Training<T>& training, Chunks<T>& signals) const;
};

}  // namespace atomsmith::learning
