// RLS-DLA of Skretting and Engan: the PURE-DLA paper's Algorithm 2.

#include "learning/algorithms.h"
#include "learning/recursion.h"

namespace atomsmith {

template <class T>
void rls_epoch(const Training<T>& training, Chunks<T>& signals) {
  Recursion<T>(training).learn(signals, 0, signals.signal_count(), training.job);
}

template <class T>
void rls_stream(const Training<T>& training, const Batch<T>& recent, Index count) {
  Recursion<T> recursion(training);
  recursion.learn(recent.last(count), training.job);
  recursion.keep_for_stream();
}

Feed rls_feed(const LearnOptions& /*options*/, const Plan& /*plan*/) { return {.size = 256}; }

template void rls_epoch(const Training<float>&, Chunks<float>&);
template void rls_epoch(const Training<double>&, Chunks<double>&);
template void rls_stream(const Training<float>&, const Batch<float>&, Index);
template void rls_stream(const Training<double>&, const Batch<double>&, Index);

}  // namespace atomsmith
