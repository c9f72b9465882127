#pragma once

#include "learning/engine/algorithm.h"

namespace atomsmith::learning {

/// Cuts a stream into its learner's own batches, so that its chunks leave no trace in the result.
template <class T>
class Stream {
 public:
  /// Learns into the snapshot. Throws InvalidArgument if its algorithm cannot learn from a stream.
  Stream(const LearnOptions& options, const Plan& plan, Snapshot<T>& snapshot);

  /// Whether so many more signals would only be put aside.
  [[nodiscard]] bool only_stores(Index count) const;

  void add(const Batch<T>& signals, const Job& job);

  /// Learns from the signals that still wait.
  void flush();

 private:
  [[nodiscard]] Index wanted() const;
  void follow_scale(const Batch<T>& recent);
  void learn_waiting(const Job& job);

  const LearnOptions& options_;
  Algorithm<T>& algorithm_;
  Training<T> training_;
  StreamBatching batching_;
};

}  // namespace atomsmith::learning
