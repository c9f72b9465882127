// The block-sparse poster's Algorithm 2, as we reconstruct it: RLS-DLA with the block coder, and
// the structure found anew, on a window of the latest signals, before each period.

#include "learning/recursion.h"
#include "learning/regroup.h"
#include "learning/steps.h"

namespace atomsmith {

struct BlockRls {
  template <class T>
  static void epoch(const Training<T>& training, Chunks<T>& signals) {
    if (!training.plan.finds_blocks) {
      find_algorithm<T>("rls").steps().epoch(training, signals);
      return;
    }
    const Feed pace = feed(training.options, training.plan);
    Recursion<T> recursion(training);
    for_each_batch(
        signals, 0, signals.signal_count(), training.job,
        [&](const Batch<T>& batch, const Job& job) {
          for (Index first = 0, end = 0; first < batch.count; first = end) {
            end = first + std::min(pace.size, batch.count - first);
            const Job part = job.part(1.0 * first / batch.count, 1.0 * end / batch.count);
            regroup(training, batch.slice(std::max<Index>(end - pace.window, 0), pace.window),
                    part.part(0, 0.5));
            recursion.learn(batch.slice(first, end - first), part.part(0.5, 1));
          }
        });
  }

  template <class T>
  static void stream(const Training<T>& training, const Batch<T>& recent, Index count) {
    if (training.plan.finds_blocks) regroup(training, recent, training.job.part(0, 0));
    find_algorithm<T>("rls").steps().stream(training, recent, count);
  }

  static Feed feed(const LearnOptions& options, const Plan& plan) {
    if (!plan.finds_blocks) return find_algorithm<double>("rls").steps().feed(options, plan);
    return {.size = options.period.value_or(4 * plan.atoms),
            .window = options.window.value_or(16 * plan.atoms)};
  }
};

template Steps<float> steps_of<float, BlockRls>();
template Steps<double> steps_of<double, BlockRls>();

}  // namespace atomsmith
