#include "learning/block_swap.h"

#include "kernels/eigen.h"
#include "learning/contest.h"
#include "learning/dictionary.h"
#include "learning/least_squares.h"

namespace atomsmith {
namespace {

constexpr int kPowerSteps = 10;
constexpr int kTrialSteps = 6;
constexpr Index kSignalsPerWitness = 20;

/// Turns `directions` into the leading singular vectors of the columns, nearly.
template <class T>
void align(Matrix<T>& directions, const Matrix<T>& columns) {
  const Matrix<T> rows = columns.transpose();
  for (int step = 0; step < kPowerSteps; ++step) {
    Matrix<T> next = inner_products<T>(rows, inner_products<T>(columns, directions));
    orthonormalise<T>(next, directions);
    directions = next;
  }
}

/// Takes a few steps of MOD, and returns the squared error before the last.
template <class T>
double try_out(const Training<T>& training, const Batch<T>& signals, Matrix<T>& atoms,
               const Job& job) {
  Random random = training.random();
  double error = 0;
  for (int step = 0; step < kTrialSteps; ++step) {
    Sums<T> sums(atoms.rows(), atoms.cols());
    Pass<T> pass(atoms, training.plan.rule, training.state.blocks, nullptr);
    error = pass.add(signals, job, sums);
    refit(training, std::move(sums), atoms, job);
    normalise(atoms, training.options.nonnegative_atoms, random);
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
  const Contest contest = hold_contest<T>(atoms, rule, blocks, signals, 1, job);

  Matrix<T> witnesses;
  signals.gather(
      std::span(contest.worst_served).first(1 + (signals.count - 1) / kSignalsPerWitness),
      witnesses);
  kernels::Padded<T> residuals;
  Pass<T>(atoms, rule, blocks, nullptr)
      .code(Batch<T>::of(witnesses, signals.masked), job, residuals);
  Matrix<T> newcomer = atoms(all, contest.losers);
  align<T>(newcomer, view(residuals));

  Matrix<T> kept = atoms;
  Matrix<T> swapped = atoms;
  swapped(all, contest.losers) = newcomer;
  if (!(try_out(training, signals, swapped, job) < try_out(training, signals, kept, job)))
    return {};
  atoms(all, contest.losers) = swapped(all, contest.losers);
  return contest.losers;
}

template std::vector<int> swap_block(const Training<float>&, const Batch<float>&, Matrix<float>&,
                                     const Job&);
template std::vector<int> swap_block(const Training<double>&, const Batch<double>&, Matrix<double>&,
                                     const Job&);

}  // namespace atomsmith
