#include "learning/plan.h"

#include <algorithm>

#include "base/check.h"
#include "coding/chunks.h"
#include "learning/algorithms.h"

namespace atomsmith {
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
  const Index given = check_blocks(options.coding.blocks, length, atoms);
  const auto size = options.structure.block_size;
  if (!size) return given;
  require(given <= *size, "blocks", "has a block of ", given, " atoms, but blockSize is ", *size);
  require(*size <= std::min(length, atoms), "blockSize", "must be at most the ", length,
          " dimensions of a signal and the ", atoms, " atoms, but is ", *size);
  return given > 0 ? given : *size;
}

Rule make_rule(CodingOptions coding, Index length, Index atoms, Index block_size) {
  if (!has_stop_rule(coding)) {
    const Index tenth = std::min(length / 10, atoms) / std::max<Index>(block_size, 1);
    (block_size > 0 ? coding.block_sparsity : coding.sparsity) = std::max<int>(tenth, 1);
  }
  Rule rule(coding, length, atoms, block_size);
  rule.normalised = true;  // Or atoms could grow, to dodge the lasso's penalty.
  return rule;
}

}  // namespace

void check_options(const LearnOptions& options) {
  const Algorithm<double>& algorithm = find_algorithm<double>(options.algorithm);
  const bool blocked = options.structure.block_size || !options.coding.blocks.empty();
  require(blocked || algorithm.plain, "blockSize", "or blocks must be given for ", algorithm.name);
  require(!blocked || algorithm.blocks, "algorithm", algorithm.name,
          " learns no block structure; choose auto or a block learner");
  require(!blocked || !options.nonnegative_atoms, "nonnegativeAtoms", "is not for block learning");

  require_between("atoms", options.atoms.value_or(1), 1, kMaxLearnedAtoms);
  require_at_least("epochs", options.epochs.value_or(0), 0);
  require_at_least("blockSize", options.structure.block_size.value_or(1), 1);
  require_at_least("scheduleSignals", options.schedule_signals.value_or(1), 1);
  require_at_least("period", options.period.value_or(1), 1);
  require_at_least("window", options.window.value_or(1), 1);
  require_at_least("batchSize", options.batch_size.value_or(1), 1);
  require_between("forgetting", options.forgetting.value_or(1), 0.5, 1);
  require(options.step_size > 0 && options.step_size <= 100, "stepSize",
          "must be above 0 and at most 100, but is ", options.step_size);
  if (const auto& init = options.init) {
    check_dictionary<double>(*init, "init");
    require(options.atoms.value_or(init->cols()) == init->cols(), "init", "has ", init->cols(),
            " atoms of length ", init->rows(), ", but atoms is ", options.atoms.value_or(0),
            options.atoms == init->rows() ? "; transposing it would fit" : "");
  }
}

Plan::Plan(const LearnOptions& options, Index length)
    : length(length),
      atoms(count_atoms(options, length)),
      block_size(largest_block(options, length, atoms)),
      finds_blocks(block_size > 1 && options.coding.blocks.empty()),
      rule(make_rule(options.coding, length, atoms, block_size)) {}

}  // namespace atomsmith
