#include "learning/blocks/block_rls.h"

#include <algorithm>

#include "learning/blocks/structure.h"
#include "learning/engine/batches.h"

namespace atomsmith::learning {

template <class T>
void BlockRls<T>::epoch(const Training<T>& training, Chunks<T>& signals) {
  state = {};
  RecursiveLeastSquares<T> rls(training, options);
  if (!training.plan.finds_blocks) {
    rls.learn(signals, 0, signals.signal_count(), training.job);
    return;
  }
  const StreamBatching every = stream_batching(training.plan);
  for_each_batch(signals, 0, signals.signal_count(), training.job,
                 [&](const Batch<T>& batch, const Job& job) {
                   for (Index first = 0, end = 0; first < batch.count; first = end) {
                     end = first + std::min(every.size, batch.count - first);
                     const Job part = job.part(1.0 * first / batch.count, 1.0 * end / batch.count);
                     regroup(training, structure,
                             batch.slice(std::max<Index>(end - every.window, 0), every.window),
                             part.part(0, 0.5));
                     rls.learn(batch.slice(first, end - first), part.part(0.5, 1));
                   }
                 });
}

template <class T>
void BlockRls<T>::stream(const Training<T>& training, const Batch<T>& recent, Index count) {
  if (training.plan.finds_blocks) regroup(training, structure, recent, training.job.at_start());
  RecursiveLeastSquares<T> rls(training, options, state);
  rls.learn(recent.last(count), training.job);
  state = rls.normalise_and_save();
}

template <class T>
StreamBatching BlockRls<T>::stream_batching(const Plan& plan) const {
  if (!plan.finds_blocks) return {.size = kRlsStreamBatch};
  return {.size = regroup_period.value_or(4 * plan.atoms),
          .window = window.value_or(16 * plan.atoms)};
}

template struct BlockRls<float>;
template struct BlockRls<double>;

}  // namespace atomsmith::learning
