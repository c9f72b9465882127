#pragma once

#include "atomsmith/matrix.h"

namespace atomsmith::linalg {

/// `count` cosines of unit norm on `length` points, one in each column, with frequencies spread
/// evenly below the highest. All but the first have zero mean.
Matrix<double> cosines(Index length, Index count);

/// The orthonormal DCT-II of length n, with one frequency in each row:
/// Cₖᵢ = √((2 − δₖ)/n)·cos(πk(i + ½)/n).
inline Matrix<float> dct_matrix(Index n) { return cosines(n, n).transpose().cast<float>(); }

}  // namespace atomsmith::linalg
