#include "linalg/updatable_qr.h"

#include <cmath>
#include <tuple>
#include <utility>

namespace atomsmith::linalg {

using Values = UpdatableQr::Values;

bool UpdatableQr::append(Values column) {
  constexpr double kDependent = 1e-12;
  const double norm = column.norm();
  Values r = Values::Zero(size() + 1);
  for (int pass = 0; pass < 2; ++pass) {
    const Values along = q_transposed_times(column);
    column = less_q_times(std::move(column), along);
    r.head(size()) += along;
  }
  r[size()] = column.norm();
  if (!(r[size()] > kDependent * norm)) return false;
  column /= r[size()];
  q_.push_back(std::move(column));
  r_.push_back(std::move(r));
  return true;
}

void UpdatableQr::remove(Index place) {
  r_.erase(r_.begin() + place);
  // Each later column now has one value below the diagonal, which a rotation of two rows clears.
  for (Index j = place; j < std::ssize(r_); ++j) {
    const double length = std::hypot(r_[j][j], r_[j][j + 1]);
    const auto rotate = [c = r_[j][j] / length, s = r_[j][j + 1] / length](double& a, double& b) {
      std::tie(a, b) = std::pair(c * a + s * b, c * b - s * a);
    };
    for (Index k = j; k < std::ssize(r_); ++k) rotate(r_[k][j], r_[k][j + 1]);
    for (Index m = 0; m < q_[j].size(); ++m) rotate(q_[j][m], q_[j + 1][m]);
    r_[j].conservativeResize(j + 1);
  }
  q_.pop_back();
}

Values UpdatableQr::q_transposed_times(const Values& x) const {
  Values y(size());
  for (Index j = 0; j < size(); ++j) y[j] = q_[j].dot(x);
  return y;
}

Values UpdatableQr::less_q_times(Values x, const Values& y) const {
  for (Index j = 0; j < size(); ++j) x -= y[j] * q_[j];
  return x;
}

Values UpdatableQr::solve(Values y) const {
  for (Index j = size() - 1; j >= 0; --j) {
    y[j] /= r_[j][j];
    y.head(j) -= y[j] * r_[j].head(j);
  }
  return y;
}

Values UpdatableQr::solve_transposed(Values y) const {
  for (Index j = 0; j < size(); ++j) y[j] = (y[j] - r_[j].head(j).dot(y.head(j))) / r_[j][j];
  return y;
}

}  // namespace atomsmith::linalg
