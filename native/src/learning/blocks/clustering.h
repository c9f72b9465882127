#pragma once

#include <span>
#include <vector>

#include "atomsmith/blocks.h"

namespace atomsmith::learning {

/// Which atoms each signal uses: codes without their weights.
struct Supports {
  Index atoms;
  std::span<const std::int32_t> indptr;
  std::span<const std::int32_t> indices;

  [[nodiscard]] int count() const { return static_cast<int>(indptr.size()) - 1; }
  [[nodiscard]] std::span<const std::int32_t> of(Index signal) const {
    return indices.subspan(indptr[signal], indptr[signal + 1] - indptr[signal]);
  }
};

/// For each pair of atoms, the signals that use both.
Matrix<double> co_usage(const Supports& supports);

/// Sparse agglomerative clustering (SAC). With ω_B the signals that use block B, and each atom
/// alone at first, it merges the pair that maximises |ω_A ∩ ω_B| subject to |A| + |B| ≤ s, until
/// none fits. The options, which must be valid, may choose another proximity and linkage.
///
/// Cost: O(NS²) for the pairs in the codes, and about O(K²) for the merges.
/// Source: Zelnik-Manor, Rosenblum and Eldar (2012). The other measures are our choices.
std::vector<int> cluster(const Supports& supports, const StructureOptions& options);

}  // namespace atomsmith::learning
