#include "simd/padded.h"

#ifdef __linux__
#include <sys/mman.h>
#endif

namespace atomsmith::simd {
namespace {

#ifdef __linux__
constexpr std::size_t kHugePage = 2 << 20;
#else
constexpr std::size_t kHugePage = kLineBytes;  // There are none to ask for.
#endif

bool is_large(std::size_t bytes) { return bytes >= 2 * kHugePage; }

std::align_val_t alignment(std::size_t bytes) {
  return std::align_val_t{is_large(bytes) ? kHugePage : kLineBytes};
}

}  // namespace

void prefer_huge_pages([[maybe_unused]] void* data, [[maybe_unused]] std::size_t bytes) {
#ifdef __linux__
  if (is_large(bytes) && std::align(kHugePage, 1, data, bytes) != nullptr)
    madvise(data, bytes, MADV_HUGEPAGE);
#endif
}

void* allocate_lines(std::size_t bytes) {
  void* const data = ::operator new(bytes, alignment(bytes));
  prefer_huge_pages(data, bytes);
  return data;
}

void free_lines(void* data, std::size_t bytes) { ::operator delete(data, alignment(bytes)); }

}  // namespace atomsmith::simd
