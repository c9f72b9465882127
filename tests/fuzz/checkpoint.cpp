// Any bytes are refused with an Error, or give a learner that can go on and be saved again.
// The checksum is mended first, or the fuzzer would get no further than that.

#include <cstring>
#include <vector>

#include "atomsmith/error.h"
#include "atomsmith/learn.h"
#include "atomsmith/synthetic.h"
#include "base/crc32.h"

namespace atomsmith {
namespace {

template <class T>
void resume(std::span<const std::uint8_t> bytes, bool stream) {
  static const Matrix<T> kSignals =
      make_problem({.length = 4, .atoms = 6, .sparsity = 2, .signals = 12}, 20, 0)
          .signals.cast<T>();
  Learner<T> learner = Learner<T>::load(bytes);
  if (learner.options().atoms > 64) return;  // Valid, but too slow to learn here.
  if (stream) {
    learner.partial_fit(kSignals, {.threads = 1});
  } else {
    learner.step(kSignals, {.threads = 1});
  }
  static_cast<void>(learner.result());
  static_cast<void>(learner.save());
}

}  // namespace
}  // namespace atomsmith

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace atomsmith;
  std::vector<std::uint8_t> bytes(data, data + size);
  if (size >= sizeof(std::uint32_t)) {
    const std::uint32_t sum = crc32(std::span(bytes).first(size - sizeof sum));
    std::memcpy(&bytes[size - sizeof sum], &sum, sizeof sum);
  }
  for (const bool stream : {false, true}) {
    try {
      (checkpoint_is_double(bytes) ? resume<double> : resume<float>)(bytes, stream);
    } catch (const Error&) {
      continue;
    }
  }
  return 0;
}
