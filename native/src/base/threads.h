#pragma once

#include <cstddef>
#include <functional>

namespace atomsmith::inline base {

/// The threads that can run at once: 1 in WebAssembly without threads.
int core_count();

/// Runs `task(index, worker)` for each index in [0, count) on up to `threads` threads, of which the
/// caller is worker 0. The first exception ends the loop and is thrown again here.
void parallel_for(std::ptrdiff_t count, int threads,
                  const std::function<void(std::ptrdiff_t index, int worker)>& task);

}  // namespace atomsmith::inline base
