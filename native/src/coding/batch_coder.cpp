#include "coding/batch_coder.h"

#include <algorithm>
#include <atomic>
#include <mutex>

#include "base/check.h"
#include "simd/product.h"

namespace atomsmith::coding {
namespace {

using simd::kTile;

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
void BatchCoder<T>::prepare_gram(Index signals, const Job& job) {
  const Index count = atoms_.count();
  // A column costs up to three times as much on demand as in the whole product.
  const auto columns_read = static_cast<double>(signals) * std::min<Index>(rule_.stop.atoms - 1, 8);
  const bool pays = 3 * columns_read >= static_cast<double>(count);
  const bool fits = static_cast<double>(count) * count * sizeof(T) <= kMaxGramBytes;
  if (atoms_.gram.cols() > 0 || !pays || !fits) return;

  atoms_.gram.reset(count, count);
  try {
    const Job& sharing = count * atoms_.length() < 8192 ? job.alone() : job;
    sharing.at_start().for_each((count + kTile - 1) / kTile, [&](Index task, int) {
      fill_gram(atoms_, task * kTile, std::min(kTile, count - task * kTile));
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
  simd::Padded<T>& gram = atoms_.gram;
  hidden_scales_.resize(size);
  for (int layer = 0; layer < size; ++layer) {
    const Index atom = starts[layer] + block;
    if (hidden) hidden_scales_[layer] = atoms_.normalisation.scale[atom];
    atoms_.normalisation.scale[atom] = hidden ? 0 : hidden_scales_[layer];
    // The block's own columns are not read meanwhile, and keep the values to restore.
    for (Index k = 0; k < gram.cols(); ++k) {
      if (std::ranges::find(starts, k - block) == starts.end())
        gram(atom, k) = hidden ? 0 : gram(k, atom);
    }
  }
}

template <class T>
bool BatchCoder<T>::code_in_order(const Batch<T>& signals, const Job& job, const Sink& sink) const {
  // A task is long enough to be worth waking a thread for, and short enough to balance them.
  const Index work = (std::min<Index>(atoms_.count(), 4096) + 64) * (atoms_.length() + 64);
  const Index tiles = std::clamp(signals.count / kTile / 16, 1 + 40000 / work, 1 + 600000 / work);
  const Index task_size = kTile * tiles;
  const Index tasks = (signals.count + task_size - 1) / task_size;

  struct alignas(simd::kLineBytes) Worker {
    std::unique_ptr<Pursuit<T>> pursuit;
    Codes<T> codes;
  };
  std::vector<Worker> workers(job.threads());
  InOrder<T> results(tasks);
  std::atomic<bool> finite = true;
  const Job sharing = signals.count < 2 * task_size ? job.alone() : job;
  sharing.for_each(tasks, [&](Index task, int number) {
    Worker& worker = workers[number];
    if (!worker.pursuit) worker.pursuit = pursuit();
    worker.pursuit->poll = [&] { sharing.poll(number, static_cast<double>(task) / tasks); };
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
Codes<T> BatchCoder<T>::reserve_codes(const Batch<T>& signals) const {
  Codes<T> all{.atoms = atoms_.count()};
  const auto reserve = [](auto& values, Index count) {
    values.reserve(count);
    simd::prefer_huge_pages(values.data(), count * sizeof(values[0]));
  };
  reserve(all.indptr, signals.count + 1);
  const auto& stop = rule_.stop;
  const bool sizes_known = stop.residual + stop.penalty + stop.l1 == 0;
  const Index size = std::min(stop.atoms, signals.length);
  if (sizes_known && signals.count < (1 << 26) / size) {
    reserve(all.indices, signals.count * size);
    reserve(all.values, signals.count * size);
  }
  return all;
}

template <class T>
std::optional<Codes<T>> BatchCoder<T>::try_code(const Batch<T>& signals, const Job& job) const {
  Codes<T> all = reserve_codes(signals);
  if (!code_in_order(signals, job, [&](Index, const Codes<T>& codes) { append(all, codes); })) {
    return std::nullopt;
  }
  return all;
}

template <class T>
Codes<T> BatchCoder<T>::code(const Batch<T>& signals, const Job& job) {
  if (!signals.masked) prepare_gram(signals.count, job);
  auto codes = try_code(signals, job);
  if (!codes) refuse("signals", "must be finite");
  return std::move(*codes);
}

template class BatchCoder<float>;
template class BatchCoder<double>;

}  // namespace atomsmith::coding
