#include "heap.h"

#include <cstdlib>

#ifdef __GLIBC__
#include <malloc.h>
#include <sys/mman.h>
#endif

namespace atomsmith::cli {

void prepare_heap() {
#ifdef __GLIBC__
  constexpr int kHugePage = 2 << 20;
  constexpr int kReserve = 12 * kHugePage;
  // NOLINTBEGIN(*-mt-unsafe, *-no-malloc)
  // Freed memory is used again, and not handed back to the system.
  mallopt(M_MMAP_THRESHOLD, kReserve + (2 * kHugePage));
  mallopt(M_TRIM_THRESHOLD, 2 * kReserve);
  // The advice stays with the pages once they are free. Only those that are touched take memory.
  if (void* const reserve = std::aligned_alloc(kHugePage, kReserve)) {
    madvise(reserve, kReserve, MADV_HUGEPAGE);
    std::free(reserve);
  }
  // NOLINTEND(*-mt-unsafe, *-no-malloc)
#endif
}

}  // namespace atomsmith::cli
