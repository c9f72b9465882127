// The block-sparse poster's Algorithm 2, as we reconstruct it: RLS-DLA with the block coder, and
// the structure found anew, on a window of the latest signals, before each period.

#include "learning/algorithms.h"
#include "learning/recursion.h"
#include "learning/regroup.h"

namespace atomsmith {

template <class T>
void block_rls_epoch(const Training<T>& training, Chunks<T>& signals) {
  if (!training.plan.finds_blocks) {
    rls_epoch(training, signals);
    return;
  }
  const Feed feed = block_rls_feed(training.options, training.plan);
  Recursion<T> recursion(training);
  for_each_batch(
      signals, 0, signals.signal_count(), training.job, [&](const Batch<T>& batch, const Job& job) {
        for (Index first = 0, end = 0; first < batch.count; first = end) {
          end = first + std::min(feed.size, batch.count - first);
          const Job part = job.part(1.0 * first / batch.count, 1.0 * end / batch.count);
          regroup(training, batch.slice(std::max<Index>(end - feed.window, 0), feed.window),
                  part.part(0, 0.5));
          recursion.learn(batch.slice(first, end - first), part.part(0.5, 1));
        }
      });
}

template <class T>
void block_rls_stream(const Training<T>& training, const Batch<T>& recent, Index count) {
  if (training.plan.finds_blocks) regroup(training, recent, training.job.part(0, 0));
  rls_stream(training, recent, count);
}

Feed block_rls_feed(const LearnOptions& options, const Plan& plan) {
  if (!plan.finds_blocks) return rls_feed(options, plan);
  return {.size = options.period.value_or(4 * plan.atoms),
          .window = options.window.value_or(16 * plan.atoms)};
}

template void block_rls_epoch(const Training<float>&, Chunks<float>&);
template void block_rls_epoch(const Training<double>&, Chunks<double>&);
template void block_rls_stream(const Training<float>&, const Batch<float>&, Index);
template void block_rls_stream(const Training<double>&, const Batch<double>&, Index);

}  // namespace atomsmith
