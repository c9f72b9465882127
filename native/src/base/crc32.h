#pragma once

#include <cstdint>
#include <span>

namespace atomsmith::inline base {

/// CRC-32, as in zlib and PNG. With that of some bytes as `before`, it is that of them and these.
std::uint32_t crc32(std::span<const std::uint8_t> bytes, std::uint32_t before = 0);

}  // namespace atomsmith::inline base
