#include "learning/least_squares.h"

#include <cmath>
#include <limits>

#include "kernels/eigen.h"
#include "kernels/product.h"

namespace atomsmith {
namespace {

using kernels::Padded;
using kernels::view;

/// Columns [first, end) of `out`, from `row` down, gain columns [from, to) of `a` times `b`.
template <class T>
void add_product(Padded<T>& out, Index row, Index first, Index end, const Padded<T>& a, Index from,
                 Index to, kernels::Strided<T> b) {
  row -= row % kernels::padded<T>(1);
  kernels::multiply<T>({.a = a.col(from) + row,
                        .a_stride = a.stride(),
                        .b = b,
                        .out = out.col(first) + row,
                        .out_stride = out.stride(),
                        .rows = out.rows() - row,
                        .depth = to - from,
                        .count = end - first,
                        .add = true});
}

/// Halves [first, end) down to single columns, so that nearly all work is done in large products.
/// `finish(j)` runs once `carry(done_first, done_end, end)` has brought in every earlier column.
template <class Finish, class Carry>
void eliminate(Index first, Index end, const Finish& finish, const Carry& carry) {
  if (end - first == 1) {
    finish(first);
    return;
  }
  constexpr Index kTile = 6;  // The product's columns.
  const Index half = (end - first) / 2;
  const Index middle = end - (half < kTile ? half : half - half % kTile);
  eliminate(first, middle, finish, carry);
  carry(first, middle, end);
  eliminate(middle, end, finish, carry);
}

/// pull ← pull · gram⁻¹, by the factorisation gram = L·diag(pivots)·Lᵀ.
///
/// Eigen's would run on the instruction set of the build, at a sixth of the product kernel's speed.
template <class T>
void divide(Padded<T>& pull, Padded<T>& gram, const Vector<T>& delta, const Job& job) {
  const Index atoms = gram.cols();
  Padded<T> negated(atoms, atoms);  // −L, while `gram` becomes L·diag(pivots).
  Vector<T> pivots(atoms);
  eliminate(
      0, atoms,
      [&](Index j) {
        // Only rounding leaves an atom less than its δ. Eliminating with that would blow up the
        // later columns, so the atom is held where it is.
        pivots[j] = gram(j, j) > delta[j] / 2 ? gram(j, j) : std::numeric_limits<T>::infinity();
        view(negated).col(j).tail(atoms - j) = view(gram).col(j).tail(atoms - j) * (-1 / pivots[j]);
      },
      [&](Index first, Index middle, Index end) {
        // In panels, to skip the upper triangle and to hear of a cancellation.
        for (Index j = middle; j < end; j += 48) {
          const auto factors = negated.strided().transposed().from(first, j);
          add_product(gram, j, j, std::min(j + 48, end), gram, first, middle, factors);
          add_product(pull, 0, j, std::min(j + 48, end), pull, first, middle, factors);
          if (middle - first > 256) job.report(1);
        }
      });
  for (Index j = 0; j < atoms; ++j) view(pull).col(j) /= pivots[j];
  eliminate(
      0, atoms, [](Index) {},
      [&](Index first, Index middle, Index end) {
        add_product(pull, 0, atoms - end, atoms - middle, pull, atoms - middle, atoms - first,
                    negated.strided().from(atoms - middle, atoms - end));
      });
}

template <class T>
T damping(const Training<T>& training) {
  return static_cast<T>(1e-4 * training.state.energy);
}

}  // namespace

template <class T>
void refit(const Training<T>& training, Sums<T> sums, Matrix<T>& dictionary, const Job& job) {
  if (training.options.nonnegative_atoms) {
    for (int sweep = 0; sweep < 3; ++sweep) descend(training, sums, dictionary);
    return;
  }
  auto diagonal = view(sums.gram).diagonal();
  // Where signals repeat, the sums' rounding errors add up, and would pass for information.
  const auto rounding =
      static_cast<T>(std::min((64 + sums.signals) * std::numeric_limits<T>::epsilon(), 1e-3));
  const Vector<T> delta = diagonal.array() * rounding + damping(training);
  diagonal += delta;
  divide(sums.pull, sums.gram, delta, job);
  dictionary += view(sums.pull);
}

template <class T>
void descend(const Training<T>& training, Sums<T>& sums, Matrix<T>& dictionary) {
  const Index atoms = dictionary.cols();
  const T floor = training.options.nonnegative_atoms ? 0 : std::numeric_limits<T>::lowest();
  Padded<T> retreat(dictionary.rows(), atoms);  // The old atoms less the new.
  Vector<T> moved(dictionary.rows());
  const auto gram = sums.gram.strided();
  eliminate(
      0, atoms,
      [&](Index j) {
        auto pull = view(sums.pull).col(j);
        moved = (dictionary.col(j) + pull / (gram(j, j) + damping(training))).cwiseMax(floor);
        if (moved.squaredNorm() == 0) return;
        moved.normalize();
        view(retreat).col(j) = dictionary.col(j) - moved;
        dictionary.col(j) = moved;
        pull += gram(j, j) * view(retreat).col(j);
      },
      [&](Index first, Index middle, Index end) {
        add_product(sums.pull, 0, middle, end, retreat, first, middle,
                    gram.transposed().from(first, middle));
      });
  // Each atom has heard of the moves before its own. Now for the later ones.
  eliminate(
      0, atoms, [](Index) {},
      [&](Index first, Index middle, Index end) {
        add_product(sums.pull, 0, first, middle, retreat, middle, end, gram.from(middle, first));
      });
}

template void refit(const Training<float>&, Sums<float>, Matrix<float>&, const Job&);
template void refit(const Training<double>&, Sums<double>, Matrix<double>&, const Job&);
template void descend(const Training<float>&, Sums<float>&, Matrix<float>&);
template void descend(const Training<double>&, Sums<double>&, Matrix<double>&);

}  // namespace atomsmith
