#include "base/threads.h"

#include <Eigen/ThreadPool>
#include <algorithm>
#include <atomic>
#include <exception>
#include <memory>
#include <thread>

#include "base/stopwatch.h"

#ifdef __linux__
#include <sched.h>
#include <unistd.h>
#endif

namespace atomsmith::inline base {
namespace {

#if defined(__EMSCRIPTEN__) && !defined(__EMSCRIPTEN_PTHREADS__)
constexpr bool kHasThreads = false;
#else
constexpr bool kHasThreads = true;
#endif

/// The standard library counts the machine's cores, even those that a container keeps from us.
int allowed_cores() {
#ifdef __linux__
  cpu_set_t allowed;
  if (sched_getaffinity(getpid(), sizeof allowed, &allowed) == 0) return CPU_COUNT(&allowed);
#endif
  return std::max(1, static_cast<int>(std::thread::hardware_concurrency()));
}

Eigen::ThreadPool& pool() {
  // Never destroyed: joining threads while the host program exits can hang it.
  static auto* const kPool = new Eigen::ThreadPool(core_count() - 1);
  return *kPool;
}

/// A loop that helpers join when the pool gets to them. The caller waits only for those that did,
/// so a busy pool delays nobody and loops may nest.
class SharedLoop {
 public:
  SharedLoop(std::ptrdiff_t count, const std::function<void(std::ptrdiff_t, int)>& task)
      : count_(count), task_(&task) {}

  void work(int worker) {
    ++working_;
    try {
      for (std::ptrdiff_t index = next_++; index < count_; index = next_++) (*task_)(index, worker);
    } catch (...) {
      fail();
    }
    --working_;
  }

  [[nodiscard]] bool has_failed() const { return failed_; }

  void finish(const std::function<void()>& while_waiting) {
    // What is left is at most one task a helper, which is shorter than sleeping and waking.
    for (Stopwatch waited; working_ != 0; std::this_thread::yield()) {
      if (!while_waiting || failed_ || waited.seconds() < 0.02) continue;
      try {
        while_waiting();
      } catch (...) {
        fail();
      }
      waited = {};
    }
    if (failure_) std::rethrow_exception(std::exchange(failure_, nullptr));
  }

 private:
  void fail() {
    next_ = count_;
    if (!failed_.exchange(true)) failure_ = std::current_exception();
  }

  std::ptrdiff_t count_;
  const std::function<void(std::ptrdiff_t, int)>* task_;
  std::atomic<std::ptrdiff_t> next_ = 0;
  std::atomic<int> working_ = 0;
  std::atomic<bool> failed_ = false;
  std::exception_ptr failure_;
};

thread_local const SharedLoop* helped_loop = nullptr;

}  // namespace

bool loop_has_failed() { return helped_loop != nullptr && helped_loop->has_failed(); }

int core_count() {
  static const int kCount = kHasThreads ? allowed_cores() : 1;
  return kCount;
}

void parallel_for(std::ptrdiff_t count, int threads,
                  const std::function<void(std::ptrdiff_t, int)>& task,
                  const std::function<void()>& while_waiting) {
  if (!kHasThreads || threads == 1 || count <= 1) {
    for (std::ptrdiff_t index = 0; index < count; ++index) task(index, 0);
    return;
  }
  const auto loop = std::make_shared<SharedLoop>(count, task);
  for (int worker = 1; worker < threads && worker < count; ++worker) {
    // libc++ leaves copies of finished tasks in the pool's queues. If those held the loop, a
    // thousand small blocks would stay scattered over the heap, and make it grow.
    auto* const share = new std::shared_ptr(loop);
    pool().Schedule([share, worker] {
      const std::unique_ptr<std::shared_ptr<SharedLoop>> owned(share);
      helped_loop = owned->get();
      (*owned)->work(worker);
      helped_loop = nullptr;
    });
  }
  loop->work(0);
  loop->finish(while_waiting);
}

}  // namespace atomsmith::inline base
