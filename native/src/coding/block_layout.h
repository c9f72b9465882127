#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "atomsmith/matrix.h"

namespace atomsmith::coding {

/// The atoms of each block, in order of first appearance. Without labels, each atom is alone.
std::vector<std::vector<int>> list_blocks(Index atoms, std::span<const int> labels);

/// The same with the largest blocks first, which is how a `BlockLayout` numbers them.
std::vector<std::vector<int>> blocks_by_size(Index atoms, std::span<const int> labels);

/// An order of the atoms in which one vector holds one atom of each of many blocks.
///
/// The blocks are sorted by falling size. Layer i holds the i-th atom of every block that has one,
/// so block b has that atom at `layer_start[i] + b`. Single atoms make one layer, in their order.
struct BlockLayout {
  std::vector<Index> layer_start;
  std::vector<int> block_size;
  std::vector<std::int32_t> atom_at;  ///< The caller's number for the atom at each position.

  /// `blocks` holds any label for each atom, or is empty.
  BlockLayout(Index atoms, std::span<const int> blocks);

  [[nodiscard]] Index layers() const { return std::ssize(layer_start) - 1; }
  [[nodiscard]] Index blocks() const { return std::ssize(block_size); }
  [[nodiscard]] Index layer_size(Index i) const { return layer_start[i + 1] - layer_start[i]; }
};

}  // namespace atomsmith::coding
