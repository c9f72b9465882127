#pragma once

#include "learning/algorithms.h"

namespace atomsmith {

/// Cuts a stream into its learner's own batches, so that its chunks leave no trace in the result.
template <class T>
class Stream {
 public:
  Stream(const Training<T>& training, const Steps<T>& steps);

  /// Whether so many more signals would only be put aside.
  [[nodiscard]] bool only_stores(Index count) const;

  void add(const Batch<T>& signals, const Job& job);

  /// Learns from the signals that still wait.
  void flush();

 private:
  [[nodiscard]] Index wanted() const;
  void follow_scale(const Batch<T>& recent);
  void learn_waiting(const Job& job);

  Training<T> training_;
  Steps<T> steps_;
  Feed feed_;
};

}  // namespace atomsmith
