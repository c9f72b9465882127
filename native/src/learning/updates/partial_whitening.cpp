#include "learning/updates/partial_whitening.h"

#include <cmath>
#include <limits>
#include <numeric>

#include "linalg/low_rank.h"
#include "linalg/subspace_iteration.h"
#include "simd/eigen.h"

namespace atomsmith::learning {
namespace {

using coding::Batch;

std::vector<int> all_columns(Index count) {
  std::vector<int> numbers(count);
  std::iota(numbers.begin(), numbers.end(), 0);
  return numbers;
}

}  // namespace

template <class T>
PartialWhitening<T>::PartialWhitening(const Batch<T>& sample) {
  const Index rank = std::min<Index>({4, sample.length / 2, sample.count});
  if (sample.masked || rank == 0) return;
  auto signals = simd::pad(sample.last(512).matrix());
  const std::vector<int> all = all_columns(signals.cols());
  const auto covariance_times_directions = [&] {
    simd::Padded<T> product(signals.rows(), rank);
    linalg::power_step<T>({signals, all, directions_}, std::numeric_limits<T>::lowest(), product);
    return product;
  };

  // A few power steps from the first signals. A direction strong enough to matter is found by then.
  directions_ = simd::pad(view(signals).leftCols(rank));
  linalg::subspace_iteration(directions_, directions_, {.steps = 4},
                             [&](int) { directions_ = covariance_times_directions(); });
  const simd::Padded<T> images = covariance_times_directions();
  const Vector<T> energies = view(images).cwiseProduct(view(directions_)).colwise().sum();
  const T level =
      std::max(energies.minCoeff(), view(signals).squaredNorm() / static_cast<T>(sample.length));
  for (Index j = 0; j < rank; ++j) {
    view(directions_).col(j) *=
        energies[j] > level ? std::sqrt(1 - std::sqrt(level / energies[j])) : 0;
  }
}

template <class T>
Batch<T> PartialWhitening<T>::apply(const Batch<T>& columns, simd::Padded<T>& storage) const {
  if (directions_.cols() == 0) return columns;
  storage = simd::pad(columns.matrix());
  linalg::project_out<T>({storage, all_columns(columns.count), directions_},
                         std::numeric_limits<T>::lowest());
  return Batch<T>::of(view(storage));
}

template class PartialWhitening<float>;
template class PartialWhitening<double>;

}  // namespace atomsmith::learning
