// A std::vector finds its size by subtracting pointers, which goes wrong from 2 GB on. Eigen
// refuses such arrays by itself. With these, so does everything else.

#include <algorithm>
#include <cstdint>
#include <cstdlib>
#include <new>

// NOLINTBEGIN(*-new-delete-*): the standard `delete` calls `free`, which suits.
void* operator new(std::size_t bytes, std::align_val_t alignment) {
  void* memory = nullptr;
  const std::size_t boundary = std::max(static_cast<std::size_t>(alignment), sizeof(void*));
  if (bytes > PTRDIFF_MAX || posix_memalign(&memory, boundary, bytes) != 0) throw std::bad_alloc();
  return memory;
}

void* operator new(std::size_t bytes) {
  return operator new(bytes, std::align_val_t{__STDCPP_DEFAULT_NEW_ALIGNMENT__});
}
// NOLINTEND(*-new-delete-*)
