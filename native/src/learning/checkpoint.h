#pragma once

// The format is in docs/formats.md.

#include <cstdint>
#include <span>
#include <vector>

#include "learning/state.h"

namespace atomsmith {

template <class T>
struct Checkpoint {
  LearnOptions options;
  State<T> state;

  void describe(auto&& field) {
    field("options", options, "As the learner was given them.");
    field("state", state, "What it has learned.");
  }
};

template <class T>
std::vector<std::uint8_t> write_checkpoint(const Checkpoint<T>& checkpoint);

/// Throws FormatError unless the bytes are whole, and hold a state that fits their options.
template <class T>
Checkpoint<T> read_checkpoint(std::span<const std::uint8_t> bytes);

/// CRC-32, as in zlib and PNG.
std::uint32_t checksum(std::span<const std::uint8_t> bytes);

}  // namespace atomsmith
