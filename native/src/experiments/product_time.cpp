#include "experiments/product_time.h"

#include <algorithm>
#include <limits>

#include "base/stopwatch.h"
#include "simd/product.h"

namespace atomsmith::experiments {

template <class T>
double product_seconds(Index length, Index atoms, double signals) {
  using simd::kTile;
  constexpr int kAttempts = 10;
  constexpr double kTermsPerAttempt = 2e8;
  const Matrix<T> values = Matrix<T>::Constant(std::max(atoms, kTile), length, T{0.1});
  const simd::Padded<T> transposed_atoms(atoms, length, {values.data(), 1, values.rows()});
  simd::Padded<T> product(atoms, kTile);
  const double tiles = std::ceil(kTermsPerAttempt / static_cast<double>(length * atoms * kTile));
  double best = std::numeric_limits<double>::infinity();
  for (int attempt = 0; attempt < kAttempts; ++attempt) {
    const Stopwatch stopwatch;
    for (Index tile = 0; tile < static_cast<Index>(tiles); ++tile) {
      simd::multiply(transposed_atoms, {values.data(), 1, length}, kTile, product.col(0));
    }
    best = std::min(best, stopwatch.seconds());
  }
  return best * signals / (tiles * kTile);
}

template double product_seconds<float>(Index, Index, double);
template double product_seconds<double>(Index, Index, double);

}  // namespace atomsmith::experiments
