#include "coding/batch_coder.h"

#include <algorithm>
#include <atomic>
#include <limits>
#include <mutex>

#include "base/check.h"

namespace atomsmith {
namespace {

constexpr Index kTile = 96;
constexpr double kMaxGramBytes = 512 << 20;

/// Tasks finish in any order. This joins their codes as soon as all earlier ones are in, while they
/// are still in the cache and other threads go on coding.
template <class T>
class InOrder {
 public:
  InOrder(Codes<T>& all, Index tasks) : all_(all), early_(tasks) {}

  void add(Index task, const Codes<T>& codes) {
    const std::scoped_lock lock(mutex_);
    if (task != next_) {
      early_[task] = codes;
      return;
    }
    append(all_, codes);
    for (++next_; next_ < std::ssize(early_) && early_[next_]; ++next_) {
      append(all_, *std::exchange(early_[next_], std::nullopt));
    }
  }

 private:
  Codes<T>& all_;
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
  // A column costs about three times as much alone as in the whole product.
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
std::optional<Codes<T>> BatchCoder<T>::try_code(const Batch<T>& signals, const Job& job) const {
  // A task is long enough to be worth waking a thread for, and short enough to balance them.
  const double work = static_cast<double>(atoms_.count() + 64) * (atoms_.length() + 64);
  const Index most_tiles = std::max<Index>(signals.count / kTile / 16, 1);
  const Index task_size = kTile * std::clamp<Index>(most_tiles, 1 + 4e4 / work, 1 + 4e5 / work);
  const Index tasks = (signals.count + task_size - 1) / task_size;

  Codes<T> all{.atoms = atoms_.count()};
  all.indptr.reserve(signals.count + 1);
  const auto& limits = rule_.limits;
  const double entries = static_cast<double>(signals.count) * limits.atoms;
  if (limits.residual + limits.penalty + limits.l1 == 0 && entries < 0x1p28) {
    all.indices.reserve(signals.count * limits.atoms + 1);
    all.values.reserve(signals.count * limits.atoms + 1);
  }
  if (tasks <= 1) {
    if (!pursuit()->code(signals, all)) return std::nullopt;
    job.report(1);
    return all;
  }

  struct alignas(kernels::kLineBytes) Worker {
    std::unique_ptr<kernels::Pursuit<T>> pursuit;
    Codes<T> codes;
  };
  std::vector<Worker> workers(job.threads());
  InOrder<T> results(all, tasks);
  std::atomic<bool> finite = true;
  job.for_each(tasks, [&](Index task, int number) {
    Worker& worker = workers[number];
    if (!worker.pursuit) worker.pursuit = pursuit();
    clear(worker.codes);
    if (finite && worker.pursuit->code(signals.slice(task * task_size, task_size), worker.codes)) {
      results.add(task, worker.codes);
    } else {
      finite = false;
    }
  });
  if (!finite) return std::nullopt;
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
