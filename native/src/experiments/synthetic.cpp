#include "experiments/synthetic.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "base/check.h"
#include "coding/checks.h"
#include "coding/rule.h"
#include "learning/engine/plan.h"
#include "linalg/inner_products.h"
#include "linalg/orthonormal.h"

namespace atomsmith {
namespace {

using namespace experiments;
using learning::kMaxLearnedAtoms;
using Dense = Matrix<double>;
using Eigen::placeholders::all;

Dense gaussian(Index rows, Index cols, Random& random) {
  Dense values(rows, cols);
  for (double& value : values.reshaped()) value = random.normal();
  return values;
}

std::vector<int> hidden_blocks(const ProblemOptions& options) {
  std::vector<int> blocks;
  for (int block = 0; std::ssize(blocks) < options.atoms; ++block) {
    const int size = options.block_size - (options.mixed_blocks ? block % 2 : 0);
    blocks.insert(blocks.end(), std::max(size, 1), block);
  }
  blocks.resize(options.atoms);
  return blocks;
}

/// Draws different blocks, with odds that fall geometrically from the first to the last.
class BlockDraw {
 public:
  BlockDraw(Index blocks, double popularity) : cumulative_(blocks) {
    for (Index b = 0; b < blocks; ++b) {
      cumulative_[b] = std::pow(popularity, -1.0 * b / std::max<Index>(blocks - 1, 1));
    }
    std::partial_sum(cumulative_.begin(), cumulative_.end(), cumulative_.begin());
  }

  const std::vector<Index>& operator()(int count, Random& random) {
    chosen_.clear();
    while (std::ssize(chosen_) < count) {
      const auto found =
          std::ranges::lower_bound(cumulative_, random.uniform() * cumulative_.back());
      const Index block = found - cumulative_.begin();
      if (std::ranges::find(chosen_, block) == chosen_.end()) chosen_.push_back(block);
    }
    return chosen_;
  }

 private:
  std::vector<double> cumulative_;
  std::vector<Index> chosen_;
};

}  // namespace

void experiments::check_problem(const ProblemOptions& options, double snr_db) {
  require_between("length", options.length, 1, 4096);
  require_between("atoms", options.atoms, 1, kMaxLearnedAtoms);
  const int most_signals = (1 << 28) / options.length;
  require_between("signals", options.signals, 1, most_signals);
  require_between("blockSize", options.block_size, 1, std::min(options.length, options.atoms));
  const int most_blocks = std::min(options.length, options.atoms) / options.block_size;
  require_between("sparsity", options.sparsity, 1, most_blocks);
  require_between("correlation", options.correlation, 0, 0.99);
  require_between("popularity", options.popularity, 1, 1000);
  require_between("snrDb", snr_db, -100, 400);
}

Dense experiments::orthonormal_blocks(const MatrixRef<double>& dictionary,
                                      std::span<const int> blocks) {
  Dense bases(dictionary.rows(), dictionary.cols());
  for (const auto& members : coding::list_blocks(dictionary.cols(), blocks)) {
    Dense basis = dictionary(all, members);
    linalg::orthonormalise<double>(basis, basis);
    bases(all, members) = basis;
  }
  return bases;
}

Problem make_problem(const ProblemOptions& options, double snr_db, std::uint32_t seed) {
  check_problem(options, snr_db);
  Random random(seed);
  Problem problem{.blocks = hidden_blocks(options)};
  Dense atoms = gaussian(options.length, options.atoms, random);
  const Dense shared = gaussian(options.length, 1, random).normalized();
  atoms.colwise() +=
      std::sqrt(options.length * options.correlation / (1 - options.correlation)) * shared.col(0);
  problem.dictionary = orthonormal_blocks(atoms, problem.blocks);

  const auto members = coding::list_blocks(options.atoms, problem.blocks);
  BlockDraw draw(std::ssize(members), options.popularity);
  problem.signals = Dense::Zero(options.length, options.signals);
  for (auto signal : problem.signals.colwise()) {
    for (const Index block : draw(options.sparsity, random)) {
      for (const int atom : members[block])
        signal += random.normal() * problem.dictionary.col(atom);
    }
  }
  const Dense noise = gaussian(options.length, options.signals, random);
  problem.signals += std::pow(10, -snr_db / 20) * problem.signals.norm() / noise.norm() * noise;
  return problem;
}

Recovery score_recovery(const MatrixRef<double>& truth, const MatrixRef<double>& learned,
                        std::span<const int> true_blocks, std::span<const int> learned_blocks) {
  coding::check_dictionary(truth, "truth");
  coding::check_dictionary(learned, "learned");
  require(truth.rows() == learned.rows(), "learned", "must have atoms of the truth's length, ",
          truth.rows(), ", but has length ", learned.rows());
  require(std::max(truth.cols(), learned.cols()) <= kMaxLearnedAtoms, "learned",
          "and the truth must have at most ", kMaxLearnedAtoms, " atoms");
  coding::check_blocks(true_blocks, truth.rows(), truth.cols());
  coding::check_blocks(learned_blocks, learned.rows(), learned.cols());
  const Dense overlap = linalg::inner_products<double>(orthonormal_blocks(learned, learned_blocks),
                                                       orthonormal_blocks(truth, true_blocks))
                            .cwiseAbs2();
  const auto candidates = coding::list_blocks(learned.cols(), learned_blocks);

  Recovery recovery;
  for (const auto& block : coding::list_blocks(truth.cols(), true_blocks)) {
    double best = -1;
    int nearest = 0;
    for (const auto& candidate : candidates) {
      double shared = 0;
      for (const int j : block) {
        for (const int i : candidate) shared += overlap(i, j);
      }
      shared /= static_cast<double>(std::max(block.size(), candidate.size()));
      if (shared <= best) continue;
      best = shared;
      nearest = learned_blocks.empty() ? candidate[0] : learned_blocks[candidate[0]];
    }
    if (best > 0.99 * 0.99) recovery.found.push_back(static_cast<int>(recovery.nearest.size()));
    recovery.nearest.push_back(nearest);
    recovery.distance.push_back(std::sqrt(std::max(1 - best, 0.0)));
  }
  recovery.percent = 100 * static_cast<double>(recovery.found.size()) /
                     static_cast<double>(recovery.nearest.size());
  return recovery;
}

}  // namespace atomsmith
