// What the papers claim, and what we claim beyond them.

#include "atomsmith/recovery.h"

#include <map>

#include "learning/learners.h"

namespace atomsmith {
namespace {

using Results = std::map<std::string, std::vector<double>>;

/// Each learner's mean percent recovered, by epoch.
Results race(RaceOptions options, std::vector<std::string> algorithms, double snr_db, int epochs) {
  options.algorithms = std::move(algorithms);
  options.snr_db = {snr_db};
  options.setup.epochs = epochs;
  Results results;
  for (const RaceCurve& curve : run_race(options))
    results[curve.algorithm] = curve.summary.recovered;
  return results;
}

TEST(Problem, HasUnitAtomsTheSparsityAndTheNoiseAskedFor) {
  const Problem clean = make_problem({}, 400, 5);
  EXPECT_LT((clean.dictionary.colwise().norm().array() - 1).abs().maxCoeff(), 1e-12);
  const Dense noise = make_problem({}, 20, 5).signals - clean.signals;
  EXPECT_NEAR(noise.norm() / clean.signals.norm(), 0.1, 1e-12);
  const Problem single = make_problem({.sparsity = 1, .block_size = 3}, 400, 5);
  EXPECT_LT(
      error_of(single.signals, single.dictionary, {.blocks = single.blocks, .block_sparsity = 1}),
      1e-12);
}

TEST(Score, IsThePapersTestForAtomsAndSeesOnlyABlocksSpan) {
  const auto turned = [](double cosine) {
    return Dense{{-3 * cosine}, {3 * std::sqrt(1 - cosine * cosine)}};
  };
  EXPECT_EQ(score_recovery(Dense::Identity(2, 2), turned(0.9901)).percent, 50);
  EXPECT_EQ(score_recovery(Dense::Identity(2, 2), turned(0.9899)).percent, 0);
  const Dense mixed{{0, 1, 2}, {0, 1, 1}, {5, 0, 0}};
  const auto recovery =
      score_recovery(Dense::Identity(3, 3), mixed, std::vector{0, 0, 1}, std::vector{7, 4, 4});
  EXPECT_EQ(recovery.percent, 100);
  EXPECT_THAT(recovery.nearest, testing::ElementsAre(4, 7));
}

TEST(Summary, GroupsTheSortedTrialsInFifths) {
  std::vector<Trial> trials;
  for (const double percent : {90, 0, 10, 80, 70, 20, 30, 60, 50, 40})
    trials.push_back({{percent}, {1}, {1}});
  const TrialSummary summary = summarize_trials(trials);
  EXPECT_THAT(summary.groups, testing::ElementsAre(5, 25, 45, 65, 85));
  EXPECT_NEAR(summary.recovered_deviation[0], 30.2765, 1e-4);
}

TEST(AtomRecovery, ShowsThePapersRanking) {
  auto at20 = race({}, {"mod", "ksvd", "rls", "mod-cu", "pure", "auto"}, 20, 60);
  EXPECT_GE(at20["auto"].back(), 99);
  EXPECT_GE(at20["pure"].back(), 91);
  EXPECT_GE(at20["rls"].back(), 86);
  EXPECT_GE(at20["mod-cu"].back(), 86);
  EXPECT_GE(at20["mod-cu"].front(), 80);
  EXPECT_GE(at20["mod"].back(), 75);
  EXPECT_GE(at20["ksvd"].back(), 75);

  auto at10 = race({}, {"rls", "pure", "auto"}, 10, 60);
  EXPECT_GE(at10["pure"].back(), at10["rls"].back() + 10);
  EXPECT_GE(at10["auto"].back(), 50);
}

TEST(AtomRecovery, AutoStopsByItselfOnHarderProblems) {
  for (const ProblemOptions& shape :
       {ProblemOptions{.length = 40, .atoms = 90, .sparsity = 7, .signals = 5000},
        {.length = 46, .atoms = 96, .sparsity = 8, .signals = 5000, .correlation = 0.6},
        {.length = 24, .atoms = 48, .signals = 5000, .popularity = 30}}) {
    const Problem problem = make_problem(shape, 25, 1);
    const auto learned =
        learn(problem.signals, {.atoms = shape.atoms, .coding = {.sparsity = shape.sparsity}});
    EXPECT_GE(score_recovery(problem.dictionary, learned.dictionary).percent, 98);
  }
}

TEST(BlockRecovery, MeetsItsFloors) {
  auto online = race(block_race(), {"block-rls", "auto"}, 20, 20);
  EXPECT_GE(online["block-rls"].back(), 92);
  EXPECT_GE(online["auto"].back(), 99);
  auto batch = race(block_race(), {"block-mod", "block-ksvd"}, 20, 60);
  EXPECT_GE(batch["block-mod"].back(), 68);
  EXPECT_GE(batch["block-ksvd"].back(), 60);
}

}  // namespace
}  // namespace atomsmith
