#include "learning/engine/plan.h"

#include <algorithm>

#include "base/check.h"

namespace atomsmith::learning {
namespace {

Index count_atoms(const LearnOptions& options, Index length) {
  const auto& blocks = options.coding.blocks;
  Index atoms = options.atoms.value_or(blocks.empty() ? std::min<Index>(2 * length, 4096)
                                                      : std::ssize(blocks));
  if (const auto& init = options.init) {
    require(init->rows() == length, "init", "must have atoms as long as the signals, ", length,
            ", but has ", init->cols(), " of length ", init->rows(),
            init->cols() == length ? "; transposing it would fit" : "");
    atoms = init->cols();
  }
  require(atoms <= kMaxLearnedAtoms && atoms <= (1 << 28) / length, "atoms", "must be at most ",
          std::min<Index>(kMaxLearnedAtoms, (1 << 28) / length), " for signals of length ", length,
          ", but are ", atoms);
  return atoms;
}

Index largest_block(const LearnOptions& options, Index length, Index atoms) {
  const Index given = coding::check_blocks(options.coding.blocks, length, atoms);
  const auto size = options.structure.block_size;
  if (!size) return given;
  require(given <= *size, "blocks", "has a block of ", given, " atoms, but blockSize is ", *size);
  require(*size <= std::min(length, atoms), "blockSize", "must be at most the ", length,
          " dimensions of a signal and the ", atoms, " atoms, but is ", *size);
  return given > 0 ? given : *size;
}

Rule make_rule(CodingOptions coding, Index length, Index atoms, Index block_size) {
  if (!coding::has_stop_rule(coding)) {
    const Index tenth = std::min(length / 10, atoms) / std::max<Index>(block_size, 1);
    (block_size > 0 ? coding.block_sparsity : coding.sparsity) = std::max<int>(tenth, 1);
  }
  Rule rule(coding, length, atoms, block_size);
  rule.normalised = true;  // Or atoms could grow, to dodge the lasso's penalty.
  // A greedy code that misses its bound still serves to learn from. A wrong lasso code does not.
  rule.certifies = rule.coder == Coder::kLasso;
  return rule;
}

}  // namespace

Plan::Plan(const LearnOptions& options, Index length)
    : length(length),
      atoms(count_atoms(options, length)),
      block_size(largest_block(options, length, atoms)),
      finds_blocks(block_size > 1 && options.coding.blocks.empty()),
      rule(make_rule(options.coding, length, atoms, block_size)),
      nonnegative_atoms(options.nonnegative_atoms),
      seed(options.seed) {}

}  // namespace atomsmith::learning
