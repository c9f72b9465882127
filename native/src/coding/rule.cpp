#include "coding/rule.h"

#include <algorithm>
#include <utility>

#include "atomsmith/describe.h"
#include "base/check.h"
#include "coding/greedy/nonnegative_omp.h"
#include "coding/greedy/omp.h"
#include "coding/lasso/homotopy.h"
#include "coding/stable/certified_pursuit.h"

namespace atomsmith::coding {
namespace {

Coder choose_coder(const CodingOptions& options, bool has_blocks) {
  const Coder implied = has_blocks ? Coder::kBlockOmp : options.l1 ? Coder::kLasso : Coder::kOmp;
  const Coder coder = options.coder.value_or(implied);
  const char* name = name_of(coder);
  require(has_blocks || !options.block_sparsity, "blockSparsity", "needs a block structure");
  require(has_blocks || coder != Coder::kBlockOmp, "blocks", "must be given for block-omp");
  require(!has_blocks || coder == Coder::kBlockOmp, "coder",
          "must be block-omp with a block structure, but is ", name);
  require(coder == Coder::kLasso || !options.l1, "l1", "is for the lasso, but the coder is ", name);
  require(coder == Coder::kLasso || options.l2 == 0, "l2", "is for the lasso, but the coder is ",
          name);
  require(!options.l1 || !options.penalty, "penalty", "means l1 for the lasso: give only one");
  require(coder == Coder::kOmp || coder == Coder::kLasso || !options.nonnegative, "nonnegative",
          "is for omp and lasso, but the coder is ", name);
  return coder;
}

void check_counts(const CodingOptions& options, Index length, Index atoms, Index block_size) {
  if (const auto sparsity = options.sparsity) {
    require_at_least("sparsity", *sparsity, 1);
    require(*sparsity <= atoms, "sparsity", "must be at most ", atoms,
            ", the number of atoms, but is ", *sparsity);
    require(*sparsity <= length, "sparsity", "must be at most ", length,
            ", the length of a signal, but is ", *sparsity);
    require(*sparsity >= block_size, "sparsity", "counts atoms, so it must be at least ",
            block_size, ", the size of a block, but is ", *sparsity);
  }
  if (const auto blocks = options.block_sparsity) {
    require_at_least("blockSparsity", *blocks, 1);
    require(*blocks <= length / block_size, "blockSparsity", "is ", *blocks,
            ", but so many blocks of ", block_size, " atoms are more than the ", length,
            " dimensions of a signal");
    require(*blocks <= atoms, "blockSparsity", "must be at most ", atoms,
            ", the number of atoms, but is ", *blocks);
  }
}

}  // namespace

bool has_stop_rule(const CodingOptions& options) {
  return options.sparsity || options.max_residual || options.penalty || options.l1 ||
         options.block_sparsity;
}

Index check_blocks(std::span<const int> blocks, Index length, Index atoms) {
  if (blocks.empty()) return 0;
  require(std::ssize(blocks) == atoms, "blocks", "must have one entry for each of the ", atoms,
          " atoms, but has ", std::ssize(blocks));
  require(std::ranges::min(blocks) >= 0, "blocks", "must hold no negative number, but holds ",
          std::ranges::min(blocks));
  const BlockLayout layout(atoms, blocks);
  require(layout.layers() <= length, "blocks", "puts ", layout.layers(), " atoms in block ",
          blocks[layout.atom_at[0]], ", more than the ", length, " dimensions of a signal");
  return layout.layers();
}

Rule::Rule(const CodingOptions& options, Index length, Index atoms, Index block_size)
    : coder(choose_coder(options, block_size > 0)),
      normalised(coder != Coder::kLasso),
      most_atoms_(std::min(length, atoms)) {
  require(has_stop_rule(options), "sparsity",
          "or another stop rule (maxResidual, penalty, l1, blockSparsity) must be given");
  check_counts(options, length, atoms, block_size);
  stop = {.atoms = options.sparsity.value_or(atoms),
          .steps = std::min<Index>({most_atoms_, options.sparsity.value_or(atoms),
                                    options.block_sparsity.value_or(atoms)}),
          .residual = options.max_residual.value_or(0),
          .penalty = options.penalty.value_or(0),
          .l1 = options.l1.value_or(0),
          .l2 = options.l2,
          .nonnegative = options.nonnegative,
          .counts_atoms = options.sparsity || options.block_sparsity};
  require_at_least("maxResidual", stop.residual, 0);
  require_at_least("penalty", stop.penalty, 0);
  require_at_least("l1", stop.l1, 0);
  require_at_least("l2", stop.l2, 0);
  // Given with the lasso, `penalty` is another name for `l1`. From here on it has one meaning.
  if (coder == Coder::kLasso) stop.l1 += std::exchange(stop.penalty, 0);
  if (coder == Coder::kBlockOmp) stop.atoms = std::min(stop.atoms, stop.steps * block_size);
  if (block_size == 1) coder = Coder::kOmp;
}

Rule Rule::atom_by_atom() const {
  Rule rule = *this;
  if (coder != Coder::kBlockOmp) return rule;
  rule.coder = Coder::kOmp;
  rule.stop.steps = std::min(stop.atoms, most_atoms_);
  return rule;
}

template <class T>
PreparedDictionary<T> Rule::prepare(const MatrixRef<T>& dictionary,
                                    std::span<const int> blocks) const {
  PreparedDictionary<T> atoms{
      .layout = {dictionary.cols(), coder == Coder::kBlockOmp ? blocks : std::span<const int>()},
      .transposed = {dictionary.cols(), dictionary.rows()},
      .normalised = normalised};
  for (Index k = 0; k < dictionary.cols(); ++k) {
    const T* atom = dictionary.col(atoms.layout.atom_at[k]).data();
    for (Index m = 0; m < dictionary.rows(); ++m) atoms.transposed(k, m) = atom[m];
  }
  update_normalisation(atoms);
  if (!normalised) atoms.largest_norm = dictionary.colwise().norm().maxCoeff();
  return atoms;
}

template <class T>
std::unique_ptr<Pursuit<T>> Rule::pursuit(const PreparedDictionary<T>& atoms) const {
  std::optional<Selection> selection;
  if (coder == Coder::kOmp) selection = Selection::kCorrelation;
  if (coder == Coder::kOrmp) selection = Selection::kErrorDrop;
  if (coder == Coder::kBlockOmp) selection = Selection::kBlock;
  auto fast = !selection         ? make_lasso(atoms, stop)
              : stop.nonnegative ? make_nonnegative_omp(atoms, stop)
                                 : make_greedy(atoms, stop, *selection);
  // Without a bound, a greedy pursuit promises nothing that rounding could break.
  if (!certifies || (selection && stop.residual == 0)) return fast;
  return certified(std::move(fast), atoms, stop, selection);
}

template PreparedDictionary<float> Rule::prepare(const MatrixRef<float>&,
                                                 std::span<const int>) const;
template PreparedDictionary<double> Rule::prepare(const MatrixRef<double>&,
                                                  std::span<const int>) const;
template std::unique_ptr<Pursuit<float>> Rule::pursuit(const PreparedDictionary<float>&) const;
template std::unique_ptr<Pursuit<double>> Rule::pursuit(const PreparedDictionary<double>&) const;

}  // namespace atomsmith::coding
