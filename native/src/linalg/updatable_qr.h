#pragma once

#include <vector>

#include "atomsmith/matrix.h"

namespace atomsmith::linalg {

/// A = QR in double, for a matrix that gains and loses columns: by Gram–Schmidt with
/// reorthogonalisation, and by Givens rotations. Each change costs O(MS) for S columns of M values.
///
/// Source: Daniel, Gragg, Kaufman and Stewart (1976).
class UpdatableQr {
 public:
  using Values = Vector<double>;

  [[nodiscard]] Index size() const { return std::ssize(q_); }
  [[nodiscard]] const Values& last_q() const { return q_.back(); }

  /// Returns false, and changes nothing, if the column lies in the span of the others.
  bool append(Values column);
  void remove(Index place);

  [[nodiscard]] Values q_transposed_times(const Values& x) const;

  /// x − Q·y
  [[nodiscard]] Values less_q_times(Values x, const Values& y) const;

  /// R⁻¹y
  [[nodiscard]] Values solve(Values y) const;

  /// R⁻ᵀy
  [[nodiscard]] Values solve_transposed(Values y) const;

 private:
  std::vector<Values> q_;
  std::vector<Values> r_;  ///< Column j has j + 1 values.
};

}  // namespace atomsmith::linalg
