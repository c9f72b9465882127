#pragma once

#include <algorithm>
#include <span>

#include "atomsmith/matrix.h"

namespace atomsmith::coding {

/// Signals in memory. In a masked batch, and only there, NaN marks a missing entry, so that copying
/// a signal copies its mask too.
template <class T>
struct Batch {
  const T* data = nullptr;
  Index length = 0;
  Index count = 0;
  Index stride = 0;
  bool masked = false;

  static Batch of(const MatrixRef<T>& values, bool masked = false) {
    return {values.data(), values.rows(), values.cols(), values.outerStride(), masked};
  }

  [[nodiscard]] const T* signal(Index n) const { return data + n * stride; }

  /// At most `size` signals, from `first` on.
  [[nodiscard]] Batch slice(Index first, Index size) const {
    return {signal(first), length, std::min(size, count - first), stride, masked};
  }

  [[nodiscard]] Batch last(Index size) const {
    return slice(std::max<Index>(count - size, 0), size);
  }

  /// Copies the chosen signals into `out`.
  void gather(std::span<const int> chosen, Matrix<T>& out) const {
    out.resize(length, std::ssize(chosen));
    for (Index i = 0; i < out.cols(); ++i) std::copy_n(signal(chosen[i]), length, &out(0, i));
  }

  [[nodiscard]] auto matrix() const {
    return Eigen::Map<const Matrix<T>, 0, Eigen::OuterStride<>>(data, length, count,
                                                                Eigen::OuterStride<>(stride));
  }
};

}  // namespace atomsmith::coding
