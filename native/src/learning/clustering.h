#pragma once

#include <span>
#include <vector>

#include "atomsmith/blocks.h"

namespace atomsmith {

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

/// Agglomerative clustering of the atoms, as `find_blocks` describes it. The options are valid.
std::vector<int> cluster(const Supports& supports, const StructureOptions& options);

}  // namespace atomsmith
