#pragma once

#include <cstdint>
#include <span>

namespace atomsmith::inline base {

/// CRC-32, as in zlib and PNG.
std::uint32_t crc32(std::span<const std::uint8_t> bytes);

}  // namespace atomsmith::inline base
