#pragma once

#include "atomsmith/learn_options.h"
#include "coding/rule.h"

namespace atomsmith {

/// The most atoms that can be learned or grouped, which takes K×K matrices.
inline constexpr Index kMaxLearnedAtoms = 16384;

/// Throws for options that are wrong whatever the signals are.
void check_options(const LearnOptions& options);

/// What the options come to for signals of a given length.
struct Plan {
  Index length;
  Index atoms;
  Index block_size;  ///< 0 without a block structure.
  bool finds_blocks;
  Rule rule;

  Plan(const LearnOptions& options, Index length);
};

}  // namespace atomsmith
