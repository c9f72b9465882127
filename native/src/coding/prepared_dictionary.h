#pragma once

#include "coding/block_layout.h"
#include "simd/padded.h"

namespace atomsmith::coding {

using simd::Padded;

/// What makes correlations with different atoms and blocks comparable.
template <class T>
struct Normalisation {
  simd::Buffer<T> scale;  ///< 1/‖d‖, or 0 for a zero atom.
  Padded<T> whitening;    ///< In each row, the inverse Cholesky factor of a block's Gram matrix.
};

/// A dictionary as the pursuits read it.
template <class T>
struct PreparedDictionary {
  BlockLayout layout;
  Padded<T> transposed;  ///< Dᵀ, in the layout's order.
  Normalisation<T> normalisation;
  Padded<T> gram;  ///< Of the scaled atoms. While it is empty, pursuits compute what they need.
  bool normalised = true;  ///< False for the lasso, whose penalty is on the atoms as given.
  T largest_norm = 1;      ///< Of the scaled atoms.

  [[nodiscard]] Index count() const { return transposed.rows(); }
  [[nodiscard]] Index length() const { return transposed.cols(); }
};

/// Brings the normalisation up to date with `transposed`.
template <class T>
void update_normalisation(PreparedDictionary<T>& atoms);

/// Fills `count` columns of the Gram matrix. `first` must be a multiple of a cache line's values.
/// Calls for different atoms may run at once. The matrix must have its shape.
template <class T>
void fill_gram(PreparedDictionary<T>& atoms, Index first, Index count);

}  // namespace atomsmith::coding
