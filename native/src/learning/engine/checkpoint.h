#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "learning/engine/algorithm.h"

namespace atomsmith::learning {

/// A learner as it is stored. The format is in docs/formats.md.
template <class T>
struct Checkpoint {
  LearnOptions options;
  Snapshot<T> snapshot;
};

template <class T>
std::vector<std::uint8_t> write_checkpoint(const Checkpoint<T>& checkpoint);

/// Throws FormatError unless the bytes are whole, and hold a state that fits their options.
template <class T>
Checkpoint<T> read_checkpoint(std::span<const std::uint8_t> bytes);

}  // namespace atomsmith::learning
