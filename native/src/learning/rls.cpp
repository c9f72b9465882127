// RLS-DLA of Skretting and Engan: the PURE-DLA paper's Algorithm 2.

#include "learning/recursion.h"
#include "learning/steps.h"

namespace atomsmith {

struct RlsDla {
  template <class T>
  static void epoch(const Training<T>& training, Chunks<T>& signals) {
    Recursion<T>(training).learn(signals, 0, signals.signal_count(), training.job);
  }

  template <class T>
  static void stream(const Training<T>& training, const Batch<T>& recent, Index count) {
    Recursion<T> recursion(training);
    recursion.learn(recent.last(count), training.job);
    recursion.keep_for_stream();
  }

  static Feed feed(const LearnOptions& /*options*/, const Plan& /*plan*/) { return {.size = 256}; }
};

template Steps<float> steps_of<float, RlsDla>();
template Steps<double> steps_of<double, RlsDla>();

}  // namespace atomsmith
