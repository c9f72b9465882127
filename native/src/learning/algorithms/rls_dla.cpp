#include "learning/algorithms/rls_dla.h"

namespace atomsmith::learning {

template <class T>
void RlsDla<T>::epoch(const Training<T>& training, Chunks<T>& signals) {
  state = {};
  RecursiveLeastSquares<T>(training, options)
      .learn(signals, 0, signals.signal_count(), training.job);
}

template <class T>
void RlsDla<T>::stream(const Training<T>& training, const Batch<T>& recent, Index count) {
  RecursiveLeastSquares<T> rls(training, options, state);
  rls.learn(recent.last(count), training.job);
  state = rls.normalise_and_save();
}

template <class T>
StreamBatching RlsDla<T>::stream_batching(const Plan& /*plan*/) const {
  return {.size = kRlsStreamBatch};
}

template struct RlsDla<float>;
template struct RlsDla<double>;

}  // namespace atomsmith::learning
