#pragma once

#include <Eigen/SparseCore>
#include <cstdint>
#include <vector>

#include "atomsmith/matrix.h"

namespace atomsmith {

/// The sparse coefficients W. Signal n uses the atoms `indices[indptr[n] .. indptr[n + 1])`, in
/// rising order, with the weights at the same places in `values`.
///
/// That is atoms × signals in compressed columns, and equally signals × atoms in SciPy's CSR.
template <class T>
struct Codes {
  Index atoms = 0;
  std::vector<std::int32_t> indptr{0};
  std::vector<std::int32_t> indices;
  std::vector<T> values;

  /// The signals, in rising order, whose code is not what was asked for: it misses the residual
  /// bound because the atoms or the precision do not allow it, or is not the lasso's minimum.
  std::vector<std::int32_t> unmet;

  [[nodiscard]] Index count() const { return std::ssize(indptr) - 1; }

  /// W as an Eigen sparse matrix, without a copy.
  [[nodiscard]] auto matrix() const {
    return Eigen::Map<const Eigen::SparseMatrix<T>>(atoms, count(), std::ssize(values),
                                                    indptr.data(), indices.data(), values.data());
  }
};

/// The signals D·W that the codes stand for.
Matrix<float> reconstruct(const Codes<float>& codes, const MatrixRef<float>& dictionary);
Matrix<double> reconstruct(const Codes<double>& codes, const MatrixRef<double>& dictionary);

}  // namespace atomsmith
