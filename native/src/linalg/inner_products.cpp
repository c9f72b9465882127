#include "linalg/inner_products.h"

#include <algorithm>

#include "simd/eigen.h"
#include "simd/product.h"

namespace atomsmith::linalg {

template <class T>
Matrix<T> inner_products(const MatrixRef<T>& a, const MatrixRef<T>& b) {
  const auto transposed = simd::pad(a.transpose());
  simd::Padded<T> products(a.cols(), b.cols());
  simd::multiply(transposed, {b.data(), 1, b.outerStride()}, b.cols(), products.col(0));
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

template Matrix<float> inner_products(const MatrixRef<float>&, const MatrixRef<float>&);
template Matrix<double> inner_products(const MatrixRef<double>&, const MatrixRef<double>&);
template double coherence(const Matrix<float>&);
template double coherence(const Matrix<double>&);

}  // namespace atomsmith::linalg
