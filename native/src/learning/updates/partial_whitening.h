#pragma once

#include "coding/batch.h"
#include "simd/padded.h"

namespace atomsmith::learning {

/// Partial whitening: P = I − VVᵀ damps the signals' leading principal directions. Of the first
/// four, qⱼ with energies eⱼ, those above e = max(min eⱼ, the mean energy) come down to e:
///
///   vⱼ = qⱼ·√(1 − √(e/eⱼ))
///
/// Coding Px over PD gives a code for x too, and PD has a lower mutual coherence than D, so a
/// pursuit selects the right atoms more often.
///
/// Cost: O(M) for each signal or atom. The method is our own. It is closest to the preconditioning
/// of a dictionary for greedy pursuit by Schnass and Vandergheynst (2008).
template <class T>
class PartialWhitening {
 public:
  /// P = I.
  PartialWhitening() = default;

  /// Signals with missing entries cannot be mapped, so they get P = I.
  explicit PartialWhitening(const coding::Batch<T>& sample);

  /// P times the columns, kept in `storage` if P ≠ I.
  [[nodiscard]] coding::Batch<T> apply(const coding::Batch<T>& columns,
                                       simd::Padded<T>& storage) const;

 private:
  simd::Padded<T> directions_;  ///< V
};

}  // namespace atomsmith::learning
