#pragma once

// Padded matrices as Eigen sees them.

#include "atomsmith/matrix.h"
#include "simd/padded.h"

namespace atomsmith::simd {

template <class T>
auto view(Padded<T>& values) {
  return Eigen::Map<Matrix<T>, 0, Eigen::OuterStride<>>(values.col(0), values.rows(), values.cols(),
                                                        Eigen::OuterStride<>(values.stride()));
}

template <class T>
auto view(const Padded<T>& values) {
  return Eigen::Map<const Matrix<T>, 0, Eigen::OuterStride<>>(
      values.col(0), values.rows(), values.cols(), Eigen::OuterStride<>(values.stride()));
}

template <class Derived>
auto pad(const Eigen::MatrixBase<Derived>& values) {
  Padded<typename Derived::Scalar> padded(values.rows(), values.cols());
  view(padded) = values;
  return padded;
}

}  // namespace atomsmith::simd
