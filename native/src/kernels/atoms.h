#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "kernels/padded.h"

namespace atomsmith::kernels {

/// The atoms of each block, in order of first appearance. Without labels, each atom is alone.
std::vector<std::vector<int>> list_blocks(Index atoms, std::span<const int> labels);

/// The same with the largest blocks first, which is how a `Layout` numbers them.
std::vector<std::vector<int>> blocks_by_size(Index atoms, std::span<const int> labels);

/// An order of the atoms in which one vector holds one atom of each of many blocks.
///
/// The blocks are sorted by falling size. Layer i holds the i-th atom of every block that has one,
/// so block b has that atom at `layer_start[i] + b`. Single atoms make one layer, in their order.
struct Layout {
  std::vector<Index> layer_start;
  std::vector<int> block_size;
  std::vector<std::int32_t> atom_at;  ///< The caller's number for the atom at each position.

  /// `blocks` holds any label for each atom, or is empty.
  Layout(Index atoms, std::span<const int> blocks);

  [[nodiscard]] Index layers() const { return std::ssize(layer_start) - 1; }
  [[nodiscard]] Index blocks() const { return std::ssize(block_size); }
  [[nodiscard]] Index layer_size(Index i) const { return layer_start[i + 1] - layer_start[i]; }
};

/// What makes correlations with different atoms and blocks comparable.
template <class T>
struct Metric {
  Buffer<T> scale;      ///< 1/‖d‖, or 0 for a zero atom.
  Padded<T> whitening;  ///< In each row, the inverse Cholesky factor of a block's Gram matrix.
};

/// A dictionary as the pursuits read it.
template <class T>
struct Atoms {
  Layout layout;
  Padded<T> transposed;  ///< Dᵀ, in the layout's order.
  Metric<T> metric;
  Padded<T> gram;  ///< Of the scaled atoms. While it is empty, pursuits compute what they need.
  bool normalised = true;  ///< False for the lasso, whose penalty is on the atoms as given.

  [[nodiscard]] Index count() const { return transposed.rows(); }
  [[nodiscard]] Index length() const { return transposed.cols(); }
};

/// Brings the metric up to date with `transposed`.
template <class T>
void measure(Atoms<T>& atoms);

/// The share of the Gram matrix that goes with `count` atoms, from a whole cache line of them on.
/// Calls for different atoms may run at once. The matrix must have its shape.
template <class T>
void fill_gram(Atoms<T>& atoms, Index first, Index count);

}  // namespace atomsmith::kernels
