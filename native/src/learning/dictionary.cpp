#include "learning/dictionary.h"

#include <cmath>
#include <limits>
#include <numbers>
#include <numeric>

#include "atomsmith/learn.h"
#include "base/check.h"
#include "kernels/eigen.h"
#include "kernels/product.h"

namespace atomsmith {
namespace {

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

/// `count` cosines on `length` points, with frequencies spread evenly below the highest.
Matrix<double> cosines(Index length, Index count) {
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

}  // namespace

template <class T>
void normalise(Matrix<T>& atoms, bool nonnegative, Random& random) {
  const T floor = nonnegative ? 0 : -std::numeric_limits<T>::infinity();
  for (auto atom : atoms.colwise()) {
    for (T& value : atom) value = value > floor ? value : 0;
    while (!make_unit(atom)) {
      for (T& value : atom) value = std::max(static_cast<T>(random.normal()), floor);
    }
  }
}

template <class T>
void orthonormalise(Eigen::Ref<Matrix<T>> columns, const MatrixRef<T>& fallback) {
  const auto own_part = [&](Index j) {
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
    if (own_part(j)) continue;
    columns.col(j) = fallback.col(j);
    if (!own_part(j)) columns.col(j).setZero();
  }
}

template <class T>
Matrix<T> inner_products(const MatrixRef<T>& a, const MatrixRef<T>& b) {
  const auto transposed = kernels::pad(a.transpose());
  kernels::Padded<T> products(a.cols(), b.cols());
  kernels::multiply(transposed, {b.data(), 1, b.outerStride()}, b.cols(), products.col(0));
  return view(products);
}

template <class T>
double coherence(const Matrix<T>& atoms) {
  constexpr Index kPanel = 384;
  T largest = 0;
  for (Index first = 0; first < atoms.cols(); first += kPanel) {
    const Index count = std::min(kPanel, atoms.cols() - first);
    Matrix<T> products =
        inner_products<T>(atoms.middleCols(first, count), atoms.rightCols(atoms.cols() - first));
    products.diagonal().setZero();
    largest = std::max(largest, products.cwiseAbs().maxCoeff());
  }
  return std::min<double>(largest, 1);
}

template <class T>
Matrix<T> overcomplete_dct(Index length, Index atoms) {
  require_between("length", length, 1, kMaxLength);
  require_between("atoms", atoms, 1, std::min<Index>(kMaxAtoms, (1 << 28) / length));
  const auto side = static_cast<Index>(std::lround(std::sqrt(length)));
  if (side * side != length) return cosines(length, atoms).cast<T>();

  const auto count = static_cast<Index>(std::ceil(std::sqrt(atoms)));
  const Matrix<double> waves = cosines(side, count);
  Matrix<T> dictionary(length, atoms);
  for (Index k = 0; k < atoms; ++k) {
    for (Index m = 0; m < length; ++m) {
      dictionary(m, k) = static_cast<T>(waves(m / side, k / count) * waves(m % side, k % count));
    }
  }
  return dictionary;
}

template void normalise(Matrix<float>&, bool, Random&);
template void normalise(Matrix<double>&, bool, Random&);
template void orthonormalise(Eigen::Ref<Matrix<float>>, const MatrixRef<float>&);
template void orthonormalise(Eigen::Ref<Matrix<double>>, const MatrixRef<double>&);
template Matrix<float> inner_products(const MatrixRef<float>&, const MatrixRef<float>&);
template Matrix<double> inner_products(const MatrixRef<double>&, const MatrixRef<double>&);
template double coherence(const Matrix<float>&);
template double coherence(const Matrix<double>&);
template Matrix<float> overcomplete_dct(Index, Index);
template Matrix<double> overcomplete_dct(Index, Index);

}  // namespace atomsmith
