#pragma once

#include <optional>

#include "learning/engine/training.h"

namespace atomsmith::learning {

template <class T>
struct OdlState {
  Matrix<T> gram;
  Matrix<T> correlation;

  void describe(auto&& field) {
    field("gram", gram, "The lower triangle of the running WW'.");
    field("correlation", correlation, "The running (X - DW)W'.");
  }
  void check(const Plan& plan) const {
    check_stored(is_empty_or(gram, plan.atoms, plan.atoms) &&
                     is_empty_or(correlation, plan.length, gram.cols()),
                 "running sums");
  }
};

/// Online dictionary learning. Each mini-batch is coded, and added to two running sums, on which
/// the atoms then take one sweep of coordinate descent:
///
///   A ← βA + WWᵀ,   B ← βB + XWᵀ,   dⱼ ← normalise(dⱼ + (B − DA)ⱼ / Aⱼⱼ)
///
/// β = (n/(n + b))¹⁵ for a batch of b after n signals. B is kept as the residual correlation B −
/// DA, in which a missing entry simply has no part.
///
/// Cost of a mini-batch: its codes, and O(MK²). Source: Mairal, Bach, Ponce and Sapiro (2010).
template <class T>
struct Odl {
  std::optional<int> batch_size;
  OdlState<T> state;

  explicit Odl(const LearnOptions& options) : batch_size(options.batch_size) {}

  void epoch(const Training<T>& training, Chunks<T>& signals);
  void stream(const Training<T>& training, const Batch<T>& recent, Index count);
  [[nodiscard]] StreamBatching stream_batching(const Plan& plan) const;

 private:
  void learn(const Training<T>& training, const Batch<T>& batch, double seen, const Job& job);
};

}  // namespace atomsmith::learning
