#pragma once

#include "coding/batch_coder.h"
#include "coding/residuals.h"
#include "learning/engine/training.h"
#include "learning/updates/partial_whitening.h"

namespace atomsmith::learning {

/// The sufficient statistics of a dictionary update, with R = X − DW. R is zero at a missing entry,
/// so an update that is written in these terms heeds the mask.
template <class T>
struct ResidualSums {
  Padded<T> correlation;  ///< The residual correlation RWᵀ: minus half the gradient of ‖R‖² in D.
  Padded<T> gram;         ///< The lower triangle of WWᵀ.
  double signals = 0;

  ResidualSums(Index length, Index atoms) : correlation(length, atoms), gram(atoms, atoms) {}
};

/// The sparse coding step of every batch learner: finds W for a fixed D, and then what follows from
/// the residuals. Sums run in the signals' order, whatever the threads.
template <class T>
class CodingPass {
 public:
  /// Counts into `tally` unless that is null. The whitening affects the codes, and not R.
  CodingPass(const MatrixRef<T>& dictionary, const Rule& rule, std::span<const int> blocks,
             Tally* tally, PartialWhitening<T> whitening = {});

  /// Adds the signals' share to the sums, and returns their ‖R‖².
  double add(const Batch<T>& signals, const Job& job, ResidualSums<T>& sums);

  /// Returns W, and makes `residuals` R.
  Codes<T> code(const Batch<T>& signals, const Job& job, Padded<T>& residuals);

 private:
  double run(const Batch<T>& signals, const Job& job, coding::ResidualOutputs<T> outputs,
             Codes<T>* all);

  PartialWhitening<T> whitening_;
  Padded<T> whitened_;
  coding::BatchCoder<T> coder_;
  Padded<T> dictionary_;
  Tally* tally_;
};

/// Codes the first `count` signals with the learner's dictionary, and returns their sums.
template <class T>
ResidualSums<T> code_and_sum(const Training<T>& training, Chunks<T>& signals, Index count,
                             const Job& job, Tally* tally);

/// Counts signals with their codes and squared errors.
template <class T>
void count_into(Tally& tally, const Batch<T>& signals, const Codes<T>& codes, const T* errors);

}  // namespace atomsmith::learning
