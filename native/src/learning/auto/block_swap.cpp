#include "learning/auto/block_swap.h"

#include "learning/auto/backward_elimination.h"
#include "learning/updates/least_squares.h"
#include "linalg/inner_products.h"
#include "linalg/subspace_iteration.h"
#include "simd/eigen.h"

namespace atomsmith::learning {
namespace {

constexpr int kPowerSteps = 10;
constexpr int kTrialSteps = 6;

/// One signal in so many counts among the worst-coded.
constexpr Index kWorstOneIn = 20;

/// The leading left singular vectors of the columns, nearly, from as many vectors to start with.
template <class T>
Matrix<T> leading_directions(const Matrix<T>& columns, const Matrix<T>& start) {
  const Matrix<T> rows = columns.transpose();
  Padded<T> basis = simd::pad(start);
  Padded<T> image;
  const auto multiply = [&](int /*steps*/) {
    const Matrix<T> weights = linalg::inner_products<T>(columns, view(basis));
    image = simd::pad(linalg::inner_products<T>(rows, weights));
  };
  multiply(0);
  linalg::subspace_iteration(basis, image, {.steps = kPowerSteps}, multiply);
  return view(basis);
}

/// Takes a few steps of MOD, and returns the squared error before the last.
template <class T>
double error_after_refit(const Training<T>& training, const Batch<T>& signals, Matrix<T>& atoms,
                         const Job& job) {
  Random random = training.random();
  double error = 0;
  for (int step = 0; step < kTrialSteps; ++step) {
    ResidualSums<T> sums(atoms.rows(), atoms.cols());
    CodingPass<T> pass(atoms, training.plan.rule, training.state.blocks, nullptr);
    error = pass.add(signals, job, sums);
    least_squares_update(training, std::move(sums), atoms, job);
    linalg::normalise(atoms, training.plan.nonnegative_atoms, random);
  }
  return error;
}

}  // namespace

template <class T>
std::vector<int> swap_block(const Training<T>& training, const Batch<T>& signals, Matrix<T>& atoms,
                            const Job& job) {
  using Eigen::placeholders::all;
  const Rule& rule = training.plan.rule;
  const std::vector<int>& blocks = training.state.blocks;
  const Pruning pruning = backward_elimination<T>(atoms, rule, blocks, signals, 1, job);

  Matrix<T> worst;
  signals.gather(std::span(pruning.worst_coded).first(1 + (signals.count - 1) / kWorstOneIn),
                 worst);
  Padded<T> residuals;
  CodingPass<T>(atoms, rule, blocks, nullptr)
      .code(Batch<T>::of(worst, signals.masked), job, residuals);

  Matrix<T> kept = atoms;
  Matrix<T> swapped = atoms;
  swapped(all, pruning.pruned) = leading_directions<T>(view(residuals), atoms(all, pruning.pruned));
  if (!(error_after_refit(training, signals, swapped, job) <
        error_after_refit(training, signals, kept, job)))
    return {};
  atoms(all, pruning.pruned) = swapped(all, pruning.pruned);
  return pruning.pruned;
}

template std::vector<int> swap_block(const Training<float>&, const Batch<float>&, Matrix<float>&,
                                     const Job&);
template std::vector<int> swap_block(const Training<double>&, const Batch<double>&, Matrix<double>&,
                                     const Job&);

}  // namespace atomsmith::learning
