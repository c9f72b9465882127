#include "kernels/padded.h"

#ifdef __linux__
#include <sys/mman.h>
#endif

namespace atomsmith::kernels {
namespace {

#ifdef __linux__
constexpr std::size_t kHugePage = 2 << 20;

std::align_val_t alignment(std::size_t bytes) {
  return std::align_val_t{bytes >= 2 * kHugePage ? kHugePage : kLineBytes};
}
#else
std::align_val_t alignment(std::size_t /*bytes*/) { return std::align_val_t{kLineBytes}; }
#endif

}  // namespace

void* allocate_lines(std::size_t bytes) {
  void* const data = ::operator new(bytes, alignment(bytes));
#ifdef __linux__
  // Small pages cost a fault each, and a walk of the page table for most scattered reads.
  if (bytes >= 2 * kHugePage) madvise(data, bytes, MADV_HUGEPAGE);
#endif
  return data;
}

void free_lines(void* data, std::size_t bytes) { ::operator delete(data, alignment(bytes)); }

}  // namespace atomsmith::kernels
