#include "learning/lens.h"

#include <cmath>
#include <limits>
#include <numeric>

#include "kernels/eigen.h"
#include "kernels/residuals.h"
#include "learning/dictionary.h"

namespace atomsmith {
namespace {

std::vector<int> everyone(Index count) {
  std::vector<int> numbers(count);
  std::iota(numbers.begin(), numbers.end(), 0);
  return numbers;
}

}  // namespace

template <class T>
Lens<T>::Lens(const Batch<T>& sample) {
  const Index rank = std::min<Index>({4, sample.length / 2, sample.count});
  if (sample.masked || rank == 0) return;
  auto signals = kernels::pad(sample.last(512).matrix());
  const std::vector<int> users = everyone(signals.cols());

  // A few power steps from the first signals. A direction strong enough to matter is found by then.
  auto images = kernels::pad(view(signals).leftCols(rank));
  for (int step = 0; step < 4; ++step) {
    directions_ = images;
    orthonormalise<T>(view(directions_), view(directions_));
    view(images).setZero();
    kernels::power_step<T>({signals, users, directions_}, std::numeric_limits<T>::lowest(), images);
  }
  const Vector<T> energies = view(images).cwiseProduct(view(directions_)).colwise().sum();
  const T level =
      std::max(energies.minCoeff(), view(signals).squaredNorm() / static_cast<T>(sample.length));
  for (Index j = 0; j < rank; ++j) {
    view(directions_).col(j) *=
        energies[j] > level ? std::sqrt(1 - std::sqrt(level / energies[j])) : 0;
  }
}

template <class T>
Batch<T> Lens<T>::apply(const Batch<T>& columns, kernels::Padded<T>& storage) const {
  if (directions_.cols() == 0) return columns;
  storage = kernels::pad(columns.matrix());
  kernels::take_out<T>({storage, everyone(columns.count), directions_},
                       std::numeric_limits<T>::lowest());
  return Batch<T>::of(view(storage));
}

template class Lens<float>;
template class Lens<double>;

}  // namespace atomsmith
