#include "base/crc32.h"

#include <array>
#include <utility>
#include <vector>

namespace atomsmith::inline base {

std::uint32_t crc32(std::span<const std::uint8_t> bytes, std::uint32_t before) {
  // A JavaScript learner is saved and loaded in every call, so this takes 16 bytes a step. Table k
  // has the effect of a byte that k more follow.
  constexpr std::size_t kStep = 16;
  static const auto kTables = [] {
    // On the heap, as constants would add 16 kB to the WebAssembly.
    std::vector<std::array<std::uint32_t, 256>> tables(kStep);
    for (std::uint32_t byte = 0; byte < 256; ++byte) {
      std::uint32_t crc = byte;
      for (auto& table : tables) {
        for (int bit = 0; bit < 8; ++bit) crc = (crc >> 1) ^ (0xedb88320 * (crc & 1));
        table[byte] = crc;
      }
    }
    return tables;
  }();
  std::uint32_t crc = ~before;
  for (; bytes.size() >= kStep; bytes = bytes.subspan(kStep)) {
    const std::uint32_t carried = std::exchange(crc, 0);
    for (std::size_t i = 0; i < kStep; ++i) {
      crc ^= kTables[kStep - 1 - i][(bytes[i] ^ (i < 4 ? carried >> (8 * i) : 0)) & 0xff];
    }
  }
  for (const std::uint8_t byte : bytes) crc = (crc >> 8) ^ kTables[0][(crc ^ byte) & 0xff];
  return ~crc;
}

}  // namespace atomsmith::inline base
