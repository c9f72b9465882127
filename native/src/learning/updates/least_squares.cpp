#include "learning/updates/least_squares.h"

#include <algorithm>
#include <limits>

#include "learning/updates/coordinate_descent.h"
#include "linalg/ldlt.h"
#include "simd/eigen.h"

namespace atomsmith::learning {

template <class T>
void least_squares_update(const Training<T>& training, ResidualSums<T> sums, Matrix<T>& dictionary,
                          const Job& job) {
  if (training.plan.nonnegative_atoms) {
    for (int sweep = 0; sweep < 3; ++sweep) coordinate_descent(training, sums, dictionary);
    return;
  }
  auto diagonal = view(sums.gram).diagonal();
  // Where signals repeat, the sums' rounding errors add up, and would pass for information.
  const auto rounding =
      static_cast<T>(std::min((64 + sums.signals) * std::numeric_limits<T>::epsilon(), 1e-3));
  const Vector<T> ridge = diagonal.array() * rounding + training.ridge();
  diagonal += ridge;
  linalg::solve_ldlt(sums.correlation, sums.gram, ridge, job);
  dictionary += view(sums.correlation);
}

template void least_squares_update(const Training<float>&, ResidualSums<float>, Matrix<float>&,
                                   const Job&);
template void least_squares_update(const Training<double>&, ResidualSums<double>, Matrix<double>&,
                                   const Job&);

}  // namespace atomsmith::learning
