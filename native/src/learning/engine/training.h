#pragma once

#include "base/job.h"
#include "base/random.h"
#include "coding/chunks.h"
#include "learning/engine/plan.h"
#include "learning/engine/state.h"
#include "simd/padded.h"

namespace atomsmith::learning {

using coding::Batch;
using coding::Chunks;
using simd::Padded;

/// What an algorithm works on during one epoch, or one batch of a stream.
template <class T>
struct Training {
  const Plan& plan;
  State<T>& state;
  Job job;
  double expected_signals;  ///< Over all of learning.

  /// Depends only on how far learning has come, so a checkpoint need not hold a generator.
  [[nodiscard]] Random random() const {
    return Random(plan.seed, static_cast<std::uint64_t>(state.seen) + 1);
  }

  /// A δ for WWᵀ + δI that is tiny on the signals' scale.
  [[nodiscard]] T ridge() const { return static_cast<T>(1e-4 * state.energy); }
};

/// How a learner takes a stream: always `size` signals at a time, however they arrived.
struct StreamBatching {
  Index size;
  Index window = 0;  ///< The latest signals that it needs to see again.
};

}  // namespace atomsmith::learning
