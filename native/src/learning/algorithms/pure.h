#pragma once

#include <optional>

#include "learning/updates/recursive_least_squares.h"

namespace atomsmith::learning {

/// PURE, the periodically updated RLS estimate. It runs RLS-DLA, whose past codes stay as they were
/// found with past dictionaries. So after every P signals it codes the epoch's first n signals
/// again, and takes MOD's update, D ← Xₙ·Wₙ†. RLS then goes on with its C unchanged. C starts
/// afresh in each epoch.
///
/// A stream cannot go back to its first signal, so there Xₙ is a window of the latest. That form is
/// our own.
///
/// Cost of an epoch: that of RLS-DLA, plus N²/(2P) codes and O((K³ + MK²)·N/P).
/// Source: Algorithm 4 of Eksioglu (2014).
template <class T>
struct Pure {
  RlsOptions options;
  std::optional<int> period;  ///< P
  std::optional<int> window;
  RlsState<T> state;

  explicit Pure(const LearnOptions& given)
      : options(given), period(given.period), window(given.window) {}

  void epoch(const Training<T>& training, Chunks<T>& signals);
  void stream(const Training<T>& training, const Batch<T>& recent, Index count);
  [[nodiscard]] StreamBatching stream_batching(const Plan& plan) const;
};

}  // namespace atomsmith::learning
