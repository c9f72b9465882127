#pragma once

#include "atomsmith/matrix.h"

namespace atomsmith::linalg {

/// AᵀB
template <class T>
Matrix<T> inner_products(const MatrixRef<T>& a, const MatrixRef<T>& b);

/// The mutual coherence of unit atoms: the largest |dᵢᵀdⱼ| for i ≠ j.
template <class T>
double coherence(const Matrix<T>& atoms);

}  // namespace atomsmith::linalg
