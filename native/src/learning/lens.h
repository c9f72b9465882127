#pragma once

#include "kernels/batch.h"
#include "kernels/padded.h"

namespace atomsmith {

/// A linear map that turns down the few directions in which signals are strongest.
///
/// What all atoms have in common tells a pursuit nothing about which to take, yet it outweighs
/// their differences. Seen through the lens, x = Dw still holds, and the atoms lie further apart.
template <class T>
class Lens {
 public:
  /// Changes nothing.
  Lens() = default;

  /// Signals with missing entries cannot be mapped, so they get a lens that changes nothing.
  explicit Lens(const Batch<T>& sample);

  /// The columns as seen through the lens, kept in `storage` if they differ.
  [[nodiscard]] Batch<T> apply(const Batch<T>& columns, kernels::Padded<T>& storage) const;

 private:
  kernels::Padded<T> directions_;  ///< The map is I − VVᵀ.
};

}  // namespace atomsmith
