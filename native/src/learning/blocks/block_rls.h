#pragma once

#include <optional>

#include "learning/updates/recursive_least_squares.h"

namespace atomsmith::learning {

/// Online learning for block-sparse signals: RLS-DLA with block OMP as its coder. Before each
/// period it finds the block structure anew, from a window of the latest signals.
///
/// Cost of an epoch: that of RLS-DLA, plus N·window/period codes and N/period clusterings.
/// Source: Algorithm 2 of Eksioglu's poster. Most of it is missing from our copy, so this is our
/// reconstruction.
template <class T>
struct BlockRls {
  RlsOptions options;
  StructureOptions structure;
  std::optional<int> regroup_period;
  std::optional<int> window;
  RlsState<T> state;

  explicit BlockRls(const LearnOptions& given)
      : options(given),
        structure(given.structure),
        // Given with this learner, PURE's `period` is another name for its own.
        regroup_period(given.regroup_period ? given.regroup_period : given.period),
        window(given.window) {}

  void epoch(const Training<T>& training, Chunks<T>& signals);
  void stream(const Training<T>& training, const Batch<T>& recent, Index count);
  [[nodiscard]] StreamBatching stream_batching(const Plan& plan) const;
};

}  // namespace atomsmith::learning
