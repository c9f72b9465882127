#include "learning/updates/coordinate_descent.h"

#include <limits>

#include "linalg/column_sweep.h"
#include "simd/eigen.h"

namespace atomsmith::learning {

template <class T>
void coordinate_descent(const Training<T>& training, ResidualSums<T>& sums, Matrix<T>& dictionary) {
  const Index atoms = dictionary.cols();
  const T floor = training.plan.nonnegative_atoms ? 0 : std::numeric_limits<T>::lowest();
  Padded<T> difference(dictionary.rows(), atoms);  // The old atoms less the new.
  Vector<T> moved(dictionary.rows());
  const auto gram = sums.gram.strided();
  linalg::sweep_columns(
      0, atoms,
      [&](Index j) {
        auto correlation = view(sums.correlation).col(j);
        moved = (dictionary.col(j) + correlation / (gram(j, j) + training.ridge())).cwiseMax(floor);
        if (moved.squaredNorm() == 0) return;
        moved.normalize();
        view(difference).col(j) = dictionary.col(j) - moved;
        dictionary.col(j) = moved;
        correlation += gram(j, j) * view(difference).col(j);
      },
      [&](Index first, Index middle, Index end) {
        linalg::add_product(sums.correlation, 0, middle, end, difference, first, middle,
                            gram.transposed().from(first, middle));
      });
  // Each atom's correlation has taken in the moves up to its own. Now for the later ones.
  linalg::sweep_columns(
      0, atoms, [](Index) {},
      [&](Index first, Index middle, Index end) {
        linalg::add_product(sums.correlation, 0, first, middle, difference, middle, end,
                            gram.from(middle, first));
      });
}

template void coordinate_descent(const Training<float>&, ResidualSums<float>&, Matrix<float>&);
template void coordinate_descent(const Training<double>&, ResidualSums<double>&, Matrix<double>&);

}  // namespace atomsmith::learning
