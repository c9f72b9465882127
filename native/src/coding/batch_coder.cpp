#include "coding/batch_coder.h"

#include <algorithm>
#include <atomic>
#include <limits>
#include <mutex>

#include "base/check.h"
#include "kernels/product.h"

namespace atomsmith {
namespace {

using kernels::kTile;

constexpr double kMaxGramBytes = 512 << 20;

/// Tasks finish in any order. Whichever thread completes the next one hands on all that are ready,
/// while they are still in the cache and the other threads go on coding.
template <class T>
class InOrder {
 public:
  explicit InOrder(Index tasks) : early_(tasks + 1) {}

  template <class Deliver>
  void add(Index task, Codes<T>& codes, const Deliver& deliver) {
    std::unique_lock lock(mutex_);
    if (task != next_) {
      early_[task] = codes;
      return;
    }
    for (;; codes = *std::exchange(early_[task], std::nullopt)) {
      lock.unlock();
      deliver(task, codes);
      lock.lock();
      task = ++next_;
      if (!early_[task]) return;
    }
  }

 private:
  std::vector<std::optional<Codes<T>>> early_;
  Index next_ = 0;
  std::mutex mutex_;
};

}  // namespace

template <class T>
BatchCoder<T>::BatchCoder(const MatrixRef<T>& dictionary, const Rule& rule,
                          std::span<const int> blocks)
    : rule_(rule), atoms_(rule.prepare(dictionary, blocks)) {}

template <class T>
void BatchCoder<T>::expect(Index signals, const Job& job) {
  const Index count = atoms_.count();
  // A column costs up to three times as much on demand as in the whole product.
  const auto columns_read =
      static_cast<double>(signals) * std::min<Index>(rule_.limits.atoms - 1, 8);
  const bool pays = 3 * columns_read >= static_cast<double>(count);
  const bool fits = static_cast<double>(count) * count * sizeof(T) <= kMaxGramBytes;
  if (atoms_.gram.cols() > 0 || !pays || !fits) return;

  atoms_.gram.reset(count, count);
  try {
    const Job& sharing = count * atoms_.length() < 8192 ? job.alone() : job;
    sharing.part(0, 0).for_each((count + kTile - 1) / kTile, [&](Index task, int) {
      kernels::fill_gram(atoms_, task * kTile, std::min(kTile, count - task * kTile));
    });
  } catch (...) {
    atoms_.gram = {};
    throw;
  }
}

template <class T>
void BatchCoder<T>::set_hidden(Index block, bool hidden) {
  // With no scale and no row of the Gram matrix, an atom's correlation is zero and stays so.
  const auto size = atoms_.layout.block_size[block];
  const auto starts = std::span(atoms_.layout.layer_start).first(size);
  kernels::Padded<T>& gram = atoms_.gram;
  hidden_scales_.resize(size);
  for (int layer = 0; layer < size; ++layer) {
    const Index atom = starts[layer] + block;
    if (hidden) hidden_scales_[layer] = atoms_.metric.scale[atom];
    atoms_.metric.scale[atom] = hidden ? 0 : hidden_scales_[layer];
    // The block's own columns are not read meanwhile, and keep the values to restore.
    for (Index k = 0; k < gram.cols(); ++k) {
      if (std::ranges::find(starts, k - block) == starts.end())
        gram(atom, k) = hidden ? 0 : gram(k, atom);
    }
  }
}

template <class T>
bool BatchCoder<T>::stream(const Batch<T>& signals, const Job& job, const Sink& sink) const {
  // A task is long enough to be worth waking a thread for, and short enough to balance them.
  const Index work = (std::min<Index>(atoms_.count(), 4096) + 64) * (atoms_.length() + 64);
  const Index tiles = std::clamp(signals.count / kTile / 16, 1 + 40000 / work, 1 + 600000 / work);
  const Index task_size = kTile * tiles;
  const Index tasks = (signals.count + task_size - 1) / task_size;

  struct alignas(kernels::kLineBytes) Worker {
    std::unique_ptr<kernels::Pursuit<T>> pursuit;
    Codes<T> codes;
  };
  std::vector<Worker> workers(job.threads());
  InOrder<T> results(tasks);
  std::atomic<bool> finite = true;
  const Job sharing = signals.count < 2 * task_size ? job.alone() : job;
  sharing.for_each(tasks, [&](Index task, int number) {
    Worker& worker = workers[number];
    if (!worker.pursuit) worker.pursuit = pursuit();
    clear(worker.codes);
    if (finite && worker.pursuit->code(signals.slice(task * task_size, task_size), worker.codes)) {
      results.add(task, worker.codes,
                  [&](Index ready, const Codes<T>& codes) { sink(ready * task_size, codes); });
    } else {
      finite = false;
    }
  });
  return finite;
}

template <class T>
Codes<T> BatchCoder<T>::room_for(const Batch<T>& signals) const {
  Codes<T> all{.atoms = atoms_.count()};
  const auto reserve = [](auto& values, Index count) {
    values.reserve(count);
    kernels::prefer_huge_pages(values.data(), count * sizeof(values[0]));
  };
  reserve(all.indptr, signals.count + 1);
  const auto& limits = rule_.limits;
  const bool sizes_known = limits.residual + limits.penalty + limits.l1 == 0;
  const Index size = std::min(limits.atoms, signals.length);
  if (sizes_known && signals.count < (1 << 26) / size) {
    reserve(all.indices, signals.count * size);
    reserve(all.values, signals.count * size);
  }
  return all;
}

template <class T>
std::optional<Codes<T>> BatchCoder<T>::try_code(const Batch<T>& signals, const Job& job) const {
  Codes<T> all = room_for(signals);
  if (!stream(signals, job, [&](Index, const Codes<T>& codes) { append(all, codes); })) {
    return std::nullopt;
  }
  return all;
}

template <class T>
Codes<T> BatchCoder<T>::code(const Batch<T>& signals, const Job& job) {
  if (!signals.masked) expect(signals.count, job);
  auto codes = try_code(signals, job);
  if (!codes) refuse("signals", "must be finite");
  return std::move(*codes);
}

template <class T>
void append(Codes<T>& codes, const Codes<T>& more) {
  const std::int32_t offset = codes.indptr.back();
  require(more.indptr.back() < std::numeric_limits<std::int32_t>::max() - offset, "signals",
          "need 2^31 coefficients or more; code them in parts");
  const Index known = std::ssize(codes.indptr);
  codes.indptr.resize(known + more.count());
  std::transform(more.indptr.begin() + 1, more.indptr.end(), codes.indptr.begin() + known,
                 [&](std::int32_t end) { return end + offset; });
  codes.indices.insert(codes.indices.end(), more.indices.begin(), more.indices.end());
  codes.values.insert(codes.values.end(), more.values.begin(), more.values.end());
}

template class BatchCoder<float>;
template class BatchCoder<double>;
template void append(Codes<float>&, const Codes<float>&);
template void append(Codes<double>&, const Codes<double>&);

}  // namespace atomsmith
