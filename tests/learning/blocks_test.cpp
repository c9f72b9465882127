#include "atomsmith/blocks.h"

#include <map>
#include <numeric>
#include <set>

#include "atomsmith/describe.h"
#include "atomsmith/synthetic.h"
#include "learning/auto/block_swap.h"
#include "learning/learners.h"

namespace atomsmith {
namespace {

const ProblemOptions kPoster{
    .length = 30, .atoms = 60, .sparsity = 2, .signals = 2000, .block_size = 3};

/// The closeness of two blocks, straight from the definitions.
double closeness(const Dense& used, const std::vector<int>& a, const std::vector<int>& b,
                 const StructureOptions& options) {
  const auto measure = [&](const std::vector<int>& first, const std::vector<int>& second) {
    const Dense p = used(first, Eigen::placeholders::all).colwise().maxCoeff();
    const Dense q = used(second, Eigen::placeholders::all).colwise().maxCoeff();
    const double both = p.cwiseMin(q).sum();
    if (options.proximity == Proximity::kJaccard) return both / p.cwiseMax(q).sum();
    return options.proximity == Proximity::kCosine ? both / std::sqrt(p.sum() * q.sum()) : both;
  };
  if (options.linkage == Linkage::kUnion) return measure(a, b);
  std::vector<double> pairs;
  for (const int i : a) {
    for (const int j : b) pairs.push_back(measure({i}, {j}));
  }
  if (options.linkage == Linkage::kComplete) return std::ranges::min(pairs);
  return std::reduce(pairs.begin(), pairs.end()) / static_cast<double>(pairs.size());
}

std::vector<int> plain_clustering(const Dense& used, const StructureOptions& options) {
  std::vector<std::vector<int>> blocks(used.rows());
  for (int atom = 0; atom < used.rows(); ++atom) blocks[atom] = {atom};
  for (;;) {
    std::tuple<double, Index, Index> best{-1, 0, 0};
    for (Index a = 0; a < std::ssize(blocks); ++a) {
      for (Index b = a + 1; b < std::ssize(blocks); ++b) {
        if (std::ssize(blocks[a]) + std::ssize(blocks[b]) > options.block_size) continue;
        const double value = closeness(used, blocks[a], blocks[b], options);
        if (value > std::get<0>(best)) best = {value, a, b};
      }
    }
    const auto [value, a, b] = best;
    if (value < 0) break;
    blocks[a].insert(blocks[a].end(), blocks[b].begin(), blocks[b].end());
    blocks.erase(blocks.begin() + b);
  }
  std::vector<int> labels(used.rows());
  for (int b = 0; b < std::ssize(blocks); ++b) {
    for (const int atom : blocks[b]) labels[atom] = b;
  }
  return labels;
}

TEST(FindBlocks, EqualsPlainAgglomerativeClustering) {
  Random random(1);
  const auto codes = encode(gaussian(9, 6000, random), gaussian(9, 14, random), {.sparsity = 4});
  const Dense used = (dense(codes).array() != 0).cast<double>();
  for (const Proximity proximity : {Proximity::kOverlap, Proximity::kJaccard, Proximity::kCosine}) {
    for (const Linkage linkage : {Linkage::kUnion, Linkage::kAverage, Linkage::kComplete}) {
      const StructureOptions options{5, proximity, linkage};
      EXPECT_EQ(find_blocks(codes, options), plain_clustering(used, options))
          << name_of(proximity) << " " << name_of(linkage);
    }
  }
}

TEST(FindBlocks, MergesAtZeroOverlapButLeavesUnusedAtomsAlone) {
  const Codes<double> codes{.atoms = 4, .indptr = {0, 1, 2}, .indices = {0, 3}, .values = {1, 1}};
  EXPECT_THAT(find_blocks(codes, {.block_size = 3}), testing::ElementsAre(0, 1, 2, 0));
}

TEST(FindBlocks, FindsTheTrueStructureFromTheTrueDictionary) {
  int exact = 0;
  for (std::uint32_t seed = 0; seed < 40; ++seed) {
    const Problem problem = make_problem(kPoster, 20, seed);
    exact +=
        static_cast<int>(find_blocks(problem.signals, problem.dictionary, {.block_sparsity = 2},
                                     {.block_size = 3}) == problem.blocks);
  }
  EXPECT_GE(exact, 38);
}

TEST(BlockLearning, BlocksOfOneGiveThePlainLearnersBits) {
  const Dense signals = make_problem({}, 20, 1).signals;
  for (const auto& [block, plain] : std::map<std::string, std::string>{
           {"auto", "auto"}, {"block-mod", "mod"}, {"block-ksvd", "ksvd"}, {"block-rls", "rls"}}) {
    const auto learned = learn(signals, {.atoms = 30,
                                         .coding = {.block_sparsity = 3},
                                         .algorithm = block,
                                         .epochs = 50,
                                         .structure = {.block_size = 1}});
    EXPECT_EQ(learned.dictionary, learn(signals, options_for(plain, 30, 3, 50)).dictionary)
        << block;
    EXPECT_EQ(std::set(learned.blocks.begin(), learned.blocks.end()).size(), 30U);
  }
}

TEST(BlockLearning, SwapsAUselessBlockForAMissingOne) {
  const Problem problem = make_problem(kPoster, 20, 1);
  const LearnOptions options{.atoms = 60,
                             .coding = {.blocks = problem.blocks, .block_sparsity = 2}};
  const learning::Plan plan(options, 30);
  learning::State<double> state{.blocks = problem.blocks, .energy = 1};
  const learning::Training<double> training{plan, state, Job(), 1};
  const auto signals = coding::Batch<double>::of(problem.signals);

  Dense atoms = problem.dictionary;
  Random random(2);
  atoms.middleCols(9, 3) = gaussian(30, 3, random).colwise().normalized();
  EXPECT_THAT(swap_block(training, signals, atoms, training.job), testing::ElementsAre(9, 10, 11));
  EXPECT_EQ(score_recovery(problem.dictionary, atoms, problem.blocks, problem.blocks).percent, 100);

  // A twin is worth as little as a stranger.
  atoms.middleCols(9, 3) = atoms.middleCols(0, 3);
  EXPECT_THAT(swap_block(training, signals, atoms, training.job), testing::SizeIs(3));
  EXPECT_EQ(score_recovery(problem.dictionary, atoms, problem.blocks, problem.blocks).percent, 100);
}

TEST(BlockLearning, HoldsAGivenStructureFixed) {
  const Problem problem = make_problem(kPoster, 20, 1);
  std::vector<int> given = Random(1).permutation(60);
  for (int& block : given) block /= 3;
  for (const char* name : {"auto", "block-mod", "block-ksvd", "block-rls"}) {
    LearnOptions options{
        .coding = {.blocks = given, .block_sparsity = 2}, .algorithm = name, .epochs = 15};
    const auto learned = learn(problem.signals, options);
    EXPECT_EQ(learned.blocks, given);
    EXPECT_LT(error_of(problem.signals, learned.dictionary, options.coding),
              0.8 * error_of(problem.signals, problem.signals.leftCols(60), options.coding))
        << name;
    // Only auto can move an atom to the block that suits it.
    if (options.algorithm == "auto") {
      EXPECT_EQ(
          score_recovery(problem.dictionary, learned.dictionary, problem.blocks, given).percent,
          100);
    }
    options.coding.blocks = problem.blocks;
    options.init = problem.dictionary;
    options.epochs = 2;
    const Recovery kept =
        score_recovery(problem.dictionary, learn(problem.signals, options).dictionary,
                       problem.blocks, problem.blocks);
    EXPECT_EQ(kept.percent, 100) << name;
    EXPECT_TRUE(std::ranges::is_sorted(kept.nearest));
  }
}

}  // namespace
}  // namespace atomsmith
