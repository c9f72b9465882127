#pragma once

#include "atomsmith/learn_options.h"
#include "coding/rule.h"

namespace atomsmith::learning {

using coding::Rule;

/// The most atoms that can be learned or grouped, which takes K×K matrices.
inline constexpr Index kMaxLearnedAtoms = 16384;

/// What the options that all learners share come to, for signals of a given length.
struct Plan {
  Index length;       ///< M
  Index atoms;        ///< K
  Index block_size;   ///< 0 without a block structure.
  bool finds_blocks;  ///< False if the structure is given, or there is none.
  Rule rule;
  bool nonnegative_atoms;
  std::uint32_t seed;

  /// Throws for options that do not suit such signals.
  Plan(const LearnOptions& options, Index length);
};

}  // namespace atomsmith::learning
