#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "atomsmith/matrix.h"

namespace atomsmith {

/// Signals made from a hidden dictionary. The defaults are section 6.1 of the PURE-DLA paper.
struct ProblemOptions {
  int length = 20;
  int atoms = 30;
  int sparsity = 3;
  int signals = 300;
  int block_size = 1;
  bool mixed_blocks = false;
  double correlation = 0;
  double popularity = 1;

  void describe(auto&& field) {
    field("length", length, "M, the values in a signal.");
    field("atoms", atoms, "K, the hidden atoms.");
    field("sparsity", sparsity,
          "S, the atoms in a signal; with blocks, k, the blocks in a signal.");
    field("signals", signals, "N, the number of signals.");
    field("blockSize", block_size, "s, the atoms in a hidden block.");
    field("mixedBlocks", mixed_blocks, "Let the blocks' sizes alternate between s and s - 1.");
    field("correlation", correlation, "The mean cosine between two atoms, in [0, 1).");
    field("popularity", popularity, "How many times likelier the first atom is than the last.");
  }
};

struct Problem {
  Matrix<double> signals;
  Matrix<double> dictionary;
  std::vector<int> blocks;

  void describe(auto&& field) {
    field("signals", signals, "The noisy signals.");
    field("dictionary", dictionary, "The hidden atoms, orthonormal within each block.");
    field("blocks", blocks, "Each atom's block number.");
  }
};

/// Gaussian atoms and coefficients, plus white noise `snr_db` below the whole matrix's energy.
Problem make_problem(const ProblemOptions& options, double snr_db, std::uint32_t seed);

/// For each true block, the learned block nearest to it. Atoms are blocks of one.
struct Recovery {
  double percent = 0;
  std::vector<int> nearest;
  std::vector<double> distance;
  std::vector<int> found;

  void describe(auto&& field) {
    field("percent", percent, "The true atoms or blocks that were recovered.");
    field("nearest", nearest,
          "For each true atom or block, the number of the nearest learned one.");
    field("distance", distance, "Its distance, from 0 to 1. Below 0.141 counts as recovered.");
    field("found", found, "The numbers of the true atoms or blocks that were recovered.");
  }
};

/// With orthonormal bases Q₁ and Q₂ of two blocks, their distance is √(1 − ‖Q₁ᵀQ₂‖² / max(s₁, s₂)).
/// For single atoms, a distance below 0.141 is the paper's test 1 − |cosine| < 0.01.
Recovery score_recovery(const MatrixRef<double>& truth, const MatrixRef<double>& learned,
                        std::span<const int> true_blocks = {},
                        std::span<const int> learned_blocks = {});

}  // namespace atomsmith
