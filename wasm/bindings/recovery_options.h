#pragma once

// Arguments of the C++ functions that JavaScript takes as options.

#include <cstdint>
#include <vector>

#include "atomsmith/recovery.h"

namespace atomsmith::js {

struct DrawOptions {
  ProblemOptions problem;
  double snr_db = TrialOptions().snr_db;
  std::uint32_t seed = 0;

  void describe(auto&& field) {
    problem.describe(field);
    field("snrDb", snr_db, "The signal-to-noise ratio in decibels.");
    field("seed", seed, "Fixes the problem.");
  }
};

struct ScoreOptions {
  std::vector<int> true_blocks;
  std::vector<int> learned_blocks;

  void describe(auto&& field) {
    field("trueBlocks", true_blocks, "Each true atom's block number.");
    field("learnedBlocks", learned_blocks, "Each learned atom's block number.");
  }
};

}  // namespace atomsmith::js
