#pragma once

#include "kernels/rls.h"
#include "learning/training.h"

namespace atomsmith {

/// Recursive least squares on the learner's dictionary: lines 5 to 9 of the PURE-DLA paper's
/// Algorithm 4. Between calls the dictionary and its blocks may change; C is left alone.
template <class T>
class Recursion {
 public:
  /// Starts from a stream's C, or else afresh.
  explicit Recursion(const Training<T>& training);

  void learn(const Batch<T>& signals, const Job& job);
  void learn(Chunks<T>& signals, Index first, Index end, const Job& job);

  /// Normalises the atoms, which would drift without bound, and stores the C that goes with them.
  void keep_for_stream();

 private:
  [[nodiscard]] double forgetting() const;
  void reorder(const std::vector<int>& atom_at);

  const Training<T>& training_;
  double seen_;
  kernels::RlsInverse<T> inverse_;
  std::vector<int> position_;  ///< Of each atom in C, which follows the coder's layout.
};

}  // namespace atomsmith
