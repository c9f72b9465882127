#pragma once

#include "coding/batch_coder.h"
#include "kernels/residuals.h"
#include "learning/lens.h"
#include "learning/training.h"

namespace atomsmith {

/// What a pass sums over its signals, with R = X − DW.
template <class T>
struct Sums {
  kernels::Padded<T> pull;  ///< RWᵀ, the direction of steepest descent.
  kernels::Padded<T> gram;  ///< The lower triangle of WWᵀ.
  double signals = 0;

  Sums(Index length, Index atoms) : pull(length, atoms), gram(atoms, atoms) {}
};

/// The first half of every batch learner: codes signals with a fixed dictionary, and looks at what
/// is left of them. The sums run in the signals' order, whatever the threads.
template <class T>
class Pass {
 public:
  /// Counts into `tally` unless that is null. Only the coder looks through the lens.
  Pass(const MatrixRef<T>& dictionary, const Rule& rule, std::span<const int> blocks, Tally* tally,
       Lens<T> lens = {});

  /// Returns the squared error.
  double add(const Batch<T>& signals, const Job& job, Sums<T>& sums);

  /// Returns the codes, and makes `residuals` R.
  Codes<T> code(const Batch<T>& signals, const Job& job, kernels::Padded<T>& residuals);

 private:
  double run(const Batch<T>& signals, const Job& job, kernels::ResidualOutputs<T> outputs,
             Codes<T>* all);

  Lens<T> lens_;
  kernels::Padded<T> seen_;
  BatchCoder<T> coder_;
  kernels::Padded<T> dictionary_;

  Tally* tally_;
};

/// The sums over the first `count` signals, for the learner's own dictionary.
template <class T>
Sums<T> sum_over(const Training<T>& training, Chunks<T>& signals, Index count, const Job& job,
                 Tally* tally);

/// Counts signals with their codes and squared errors.
template <class T>
void count_into(Tally& tally, const Batch<T>& signals, const Codes<T>& codes, const T* errors);

}  // namespace atomsmith
