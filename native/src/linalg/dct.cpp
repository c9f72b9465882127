#include "linalg/dct.h"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <numeric>

#include "atomsmith/learn.h"
#include "base/check.h"
#include "linalg/orthonormal.h"

namespace atomsmith {

Matrix<double> linalg::cosines(Index length, Index count) {
  Matrix<double> waves(length, count);
  // With no more waves than points, the half-sample shift makes them the orthogonal DCT-II.
  const double shift = count <= length ? 0.5 : 0;
  for (Index k = 0; k < count; ++k) {
    const double frequency = std::numbers::pi * k / std::max(count, length);
    for (Index m = 0; m < length; ++m) waves(m, k) = std::cos(frequency * (m + shift));
    // Eigen's mean would add in an order that depends on the column's address.
    const double sum = std::accumulate(waves.col(k).begin(), waves.col(k).end(), 0.0);
    if (k > 0 && length > 1) waves.col(k).array() -= sum / length;
    make_unit(waves.col(k));
  }
  return waves;
}

template <class T>
Matrix<T> overcomplete_dct(Index length, Index atoms) {
  require_between("length", length, 1, kMaxLength);
  require_between("atoms", atoms, 1, std::min<Index>(kMaxAtoms, (1 << 28) / length));
  const auto side = static_cast<Index>(std::lround(std::sqrt(length)));
  if (side * side != length) return linalg::cosines(length, atoms).cast<T>();

  const auto count = static_cast<Index>(std::ceil(std::sqrt(atoms)));
  const Matrix<double> waves = linalg::cosines(side, count);
  Matrix<T> dictionary(length, atoms);
  for (Index k = 0; k < atoms; ++k) {
    for (Index m = 0; m < length; ++m) {
      dictionary(m, k) = static_cast<T>(waves(m / side, k / count) * waves(m % side, k % count));
    }
  }
  return dictionary;
}

template Matrix<float> overcomplete_dct(Index, Index);
template Matrix<double> overcomplete_dct(Index, Index);

}  // namespace atomsmith
