#include "linalg/orthonormal.h"

#include <algorithm>
#include <limits>

namespace atomsmith::linalg {

template <class T>
void normalise(Matrix<T>& columns, bool nonnegative, Random& random) {
  const T floor = nonnegative ? 0 : -std::numeric_limits<T>::infinity();
  for (auto column : columns.colwise()) {
    for (T& value : column) value = value > floor ? value : 0;
    while (!make_unit(column)) {
      for (T& value : column) value = std::max(static_cast<T>(random.normal()), floor);
    }
  }
}

template <class T>
void orthonormalise(Eigen::Ref<Matrix<T>> columns, const MatrixRef<T>& fallback) {
  const auto is_independent = [&](Index j) {
    auto column = columns.col(j);
    if (!make_unit(column)) return false;
    // Twice, since the first pass leaves errors the size of what it took away.
    for (int pass = 0; pass < 2 && j > 0; ++pass) {
      for (Index i = 0; i < j; ++i) column -= columns.col(i).dot(column) * columns.col(i);
      if (column.squaredNorm() < 16 * std::numeric_limits<T>::epsilon()) return false;
      make_unit(column);
    }
    return true;
  };
  for (Index j = 0; j < columns.cols(); ++j) {
    if (is_independent(j)) continue;
    columns.col(j) = fallback.col(j);
    if (!is_independent(j)) columns.col(j).setZero();
  }
}

template void normalise(Matrix<float>&, bool, Random&);
template void normalise(Matrix<double>&, bool, Random&);
template void orthonormalise(Eigen::Ref<Matrix<float>>, const MatrixRef<float>&);
template void orthonormalise(Eigen::Ref<Matrix<double>>, const MatrixRef<double>&);

}  // namespace atomsmith::linalg
