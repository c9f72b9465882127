#include "linalg/ldlt.h"

#include <algorithm>
#include <limits>

#include "linalg/column_sweep.h"
#include "simd/eigen.h"

namespace atomsmith::linalg {

template <class T>
void solve_ldlt(Padded<T>& b, Padded<T>& a, const Vector<T>& ridge, const Job& job) {
  constexpr Index kPanel = 48;
  const Index size = a.cols();
  Padded<T> negated(size, size);  // −L, while A becomes L·diag(pivots).
  Vector<T> pivots(size);
  // The factorisation, together with B ← B·L⁻ᵀ.
  sweep_columns(
      0, size,
      [&](Index j) {
        pivots[j] = a(j, j) > ridge[j] / 2 ? a(j, j) : std::numeric_limits<T>::infinity();
        view(negated).col(j).tail(size - j) = view(a).col(j).tail(size - j) * (-1 / pivots[j]);
      },
      [&](Index first, Index middle, Index end) {
        // In panels, to skip the upper triangle and to hear of a cancellation.
        for (Index j = middle; j < end; j += kPanel) {
          const auto factors = negated.strided().transposed().from(first, j);
          add_product(a, j, j, std::min(j + kPanel, end), a, first, middle, factors);
          add_product(b, 0, j, std::min(j + kPanel, end), b, first, middle, factors);
          if (middle - first > 256) job.report(1);
        }
      });
  for (Index j = 0; j < size; ++j) view(b).col(j) /= pivots[j];
  // B ← B·L⁻¹, from the last column back.
  sweep_columns(
      0, size, [](Index) {},
      [&](Index first, Index middle, Index end) {
        add_product(b, 0, size - end, size - middle, b, size - middle, size - first,
                    negated.strided().from(size - middle, size - end));
      });
}

template void solve_ldlt(Padded<float>&, Padded<float>&, const Vector<float>&, const Job&);
template void solve_ldlt(Padded<double>&, Padded<double>&, const Vector<double>&, const Job&);

}  // namespace atomsmith::linalg
