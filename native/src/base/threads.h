#pragma once

#include <cstddef>
#include <functional>

namespace atomsmith::inline base {

/// The threads that can run at once: 1 in WebAssembly without threads.
int core_count();

/// Runs `task(index, worker)` for each index in [0, count) on up to `threads` threads, of which the
/// caller is worker 0. The first exception ends the loop and is thrown again here.
/// The caller runs `while_waiting` every few milliseconds, once only others have tasks left.
void parallel_for(std::ptrdiff_t count, int threads,
                  const std::function<void(std::ptrdiff_t index, int worker)>& task,
                  const std::function<void()>& while_waiting = {});

/// Whether the loop that this thread helps with has ended in an exception, so that its task may
/// too.
bool loop_has_failed();

}  // namespace atomsmith::inline base
