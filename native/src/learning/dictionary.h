#pragma once

// Small operations on atoms.

#include "atomsmith/matrix.h"
#include "base/random.h"

namespace atomsmith {

/// Gives every atom unit norm. Missing entries become zero, and so do negative ones if
/// `nonnegative`. An atom with nothing left is drawn at random.
template <class T>
void normalise(Matrix<T>& atoms, bool nonnegative, Random& random);

/// Gram–Schmidt in place. A column with nothing of its own is tried again from `fallback`, and then
/// left at zero.
template <class T>
void orthonormalise(Eigen::Ref<Matrix<T>> columns, const MatrixRef<T>& fallback);

/// AᵀB
template <class T>
Matrix<T> inner_products(const MatrixRef<T>& a, const MatrixRef<T>& b);

/// The largest |cosine| between two of the unit atoms.
template <class T>
double coherence(const Matrix<T>& atoms);

}  // namespace atomsmith
