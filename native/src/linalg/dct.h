#pragma once

#include <cmath>
#include <numbers>

#include "atomsmith/matrix.h"

namespace atomsmith::linalg {

/// The orthonormal DCT-II of length n, with one frequency in each row:
/// Cₖᵢ = √((2 − δₖ)/n)·cos(πk(i + ½)/n).
inline Matrix<float> dct_matrix(Index n) {
  return Matrix<float>::NullaryExpr(n, n, [size = static_cast<double>(n)](Index k, Index i) {
    const double angle = std::numbers::pi * static_cast<double>(k * (2 * i + 1)) / (2 * size);
    return static_cast<float>(std::sqrt((k == 0 ? 1 : 2) / size) * std::cos(angle));
  });
}

}  // namespace atomsmith::linalg
