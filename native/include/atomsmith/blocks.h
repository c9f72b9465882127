#pragma once

#include <array>
#include <optional>
#include <vector>

#include "atomsmith/encode.h"

namespace atomsmith {

/// How close two sets of signals A and B are.
enum class Proximity : std::uint8_t {
  kOverlap,  ///< |A ∩ B|
  kJaccard,  ///< |A ∩ B| / |A ∪ B|
  kCosine,   ///< |A ∩ B| / √(|A|·|B|)
  kAuto,     ///< The cosine for the `auto` learner, and otherwise the overlap.
};
constexpr auto names_of(Proximity /*tag*/) {
  return std::array{"overlap", "jaccard", "cosine", "auto"};
}

/// How close two blocks are.
enum class Linkage : std::uint8_t {
  kUnion,     ///< The proximity of the signals that use any atom of each.
  kAverage,   ///< The mean proximity over pairs of their atoms.
  kComplete,  ///< The least proximity over pairs of their atoms.
};
constexpr auto names_of(Linkage /*tag*/) { return std::array{"union", "average", "complete"}; }

/// The defaults are the sparse agglomerative clustering (SAC) of Zelnik-Manor, Rosenblum and Eldar.
struct StructureOptions {
  std::optional<int> block_size;
  Proximity proximity = Proximity::kAuto;
  Linkage linkage = Linkage::kUnion;

  void describe(auto&& field) {
    field("blockSize", block_size, "The most atoms in a block.");
    field("proximity", proximity, "How close two atoms are, from the signals that use them.");
    field("linkage", linkage, "How close two blocks are, from their atoms.");
  }
};

/// Groups atoms that are used together. Each atom starts alone, and the two closest blocks that
/// fit in `block_size` merge until no pair fits. Unused atoms stay alone.
///
/// Returns each atom's block number, counted from 0 in order of first appearance.
template <class T>
std::vector<int> find_blocks(const Codes<T>& codes, const StructureOptions& options);

/// The same from a known dictionary: codes the signals atom by atom first. A `block_sparsity` of k
/// allows k·block_size atoms.
std::vector<int> find_blocks(const Signals<float>& signals, const MatrixRef<float>& dictionary,
                             const CodingOptions& coding, const StructureOptions& options,
                             const Execution& execution = {});
std::vector<int> find_blocks(const Signals<double>& signals, const MatrixRef<double>& dictionary,
                             const CodingOptions& coding, const StructureOptions& options,
                             const Execution& execution = {});

}  // namespace atomsmith
