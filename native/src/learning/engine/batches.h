#pragma once

#include <algorithm>
#include <vector>

#include "learning/engine/training.h"

namespace atomsmith::learning {

/// Calls `use(batch, job)` on signals [first, end), each batch with its share of the job.
template <class T, class Use>
void for_each_batch(Chunks<T>& chunks, Index first, Index end, const Job& job, const Use& use) {
  const auto share = [&](Index n) { return static_cast<double>(n - first) / (end - first); };
  for (Index i = 0; i < chunks.size(); ++i) {
    const Index from = std::max(first, chunks.first(i));
    const Index to = std::min(end, chunks.first(i + 1));
    if (from >= to) continue;
    use(chunks.read(i).slice(from - chunks.first(i), to - from), job.part(share(from), share(to)));
  }
}

/// Calls `use(batch, job)` on all signals in random order, about `size()` at a time.
template <class T, class Size, class Use>
void for_each_minibatch(Chunks<T>& chunks, const Size& size, Random& random, const Job& job,
                        const Use& use) {
  const auto total = static_cast<double>(chunks.signal_count());
  double done = 0;
  Matrix<T> drawn;
  for (const int chunk : random.permutation(chunks.size())) {
    const Batch<T> signals = chunks.read_spread(chunk);
    const std::vector<int> order = random.permutation(signals.count);
    for (Index first = 0; first < signals.count;) {
      const Index left = signals.count - first;
      const Index count = left / std::max<Index>(left / size(), 1);
      signals.gather(std::span(order).subspan(first, count), drawn);
      use(Batch<T>::of(drawn, signals.masked), job.part(done / total, (done + count) / total));
      first += count;
      done += count;
    }
  }
}

}  // namespace atomsmith::learning
