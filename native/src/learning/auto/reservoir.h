#pragma once

#include <vector>

#include "learning/auto/outliers.h"
#include "learning/engine/scale.h"

namespace atomsmith::learning {

/// A uniform sample of all that a stream has brought, but for its silences: Algorithm R of Vitter
/// (1985). Replaying it keeps a learner from forgetting, whatever the order of the signals.
template <class T>
struct Reservoir {
  Matrix<T> signals;
  double offered = 0;

  void describe(auto&& field) {
    field("signals", signals, "The sample, with NaN for a missing value.");
    field("offered", offered, "The signals that it was drawn from.");
  }

  [[nodiscard]] Batch<T> batch() const { return Batch<T>::of(signals, signals.hasNaN()); }

  /// Offers the signals that are no more than 30 dB below the sample's loud ones, and returns
  /// which.
  std::vector<int> add(const Batch<T>& more, Index capacity, Random& random) {
    constexpr Index kEnoughToJudge = 40;
    const double silence = signals.cols() < kEnoughToJudge ? 0 : energy_limit(batch()) / 4000;
    std::vector<int> heard;
    for (int n = 0; n < more.count; ++n) {
      if (energy_of(more, n) > silence) heard.push_back(n);
    }
    Index filled = signals.cols();
    signals.conservativeResize(more.length,
                               std::max(filled, std::min(filled + std::ssize(heard), capacity)));
    for (const int n : heard) {
      ++offered;
      const double place = filled < signals.cols() ? filled++ : random.uniform() * offered;
      if (place < signals.cols()) signals.col(static_cast<Index>(place)) = more.matrix().col(n);
    }
    return heard;
  }
};

}  // namespace atomsmith::learning
