#pragma once

#include <cmath>

#include "atomsmith/matrix.h"
#include "base/random.h"

namespace atomsmith::linalg {

/// Scales a vector to unit norm, whatever its size. Returns false if it is zero.
template <class Column>
bool make_unit(Column column) {
  using T = typename Column::Scalar;
  T norm = column.norm();
  if (!(norm > T{1e-12} && norm < T{1e12})) {
    const T peak = column.cwiseAbs().maxCoeff();
    if (peak == 0) return false;
    if (!std::isfinite(peak)) return true;  // Left for the learner to report.
    for (T& value : column) value = std::ldexp(value, -std::ilogb(peak));
    norm = column.norm();
  }
  column *= 1 / norm;
  return true;
}

/// Gives every column unit norm. NaN becomes zero, and so do negative entries if `nonnegative`.
/// A column with nothing left is drawn at random.
template <class T>
void normalise(Matrix<T>& columns, bool nonnegative, Random& random);

/// Modified Gram–Schmidt with reorthogonalisation, in place. A column that depends on those before
/// it is tried again from `fallback`, and then left at zero.
template <class T>
void orthonormalise(Eigen::Ref<Matrix<T>> columns, const MatrixRef<T>& fallback);

}  // namespace atomsmith::linalg
