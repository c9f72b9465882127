#include "atomsmith/synthetic.h"
#include "learning/learners.h"

namespace atomsmith {
namespace {

class EveryStream : public testing::TestWithParam<std::string> {
 protected:
  /// The percentage of the hidden atoms, or blocks.
  [[nodiscard]] double found_by(const Learner<float>& learner) const {
    const Learned<float> learned = learner.result();
    return score_recovery(problem.dictionary, learned.dictionary.cast<double>(), problem.blocks,
                          learned.blocks)
        .percent;
  }

  const LearnOptions options = options_for(GetParam(), 16, GetParam() == "block-rls" ? 4 : 2, 1);
  const double least_found = options.structure.block_size ? 75 : 80;  // Of 8 blocks, or 16 atoms.
  const Problem problem = problem_for(options, 12, 12000);
  const Matrix<float> signals = as<float>(problem.signals);
};
INSTANTIATE_TEST_SUITE_P(, EveryStream, testing::ValuesIn(learner_names(true)));

TEST_P(EveryStream, GivesTheSameBitsHoweverItIsCutOrStored) {
  for (const Index count : {10, 6000}) {
    Learner<float> whole(options);
    whole.partial_fit(signals.leftCols(count));

    Random random(count);
    Learner<float> cut(options);
    for (Index first = 0, size = 1; first < count; first += size, size = 1 + random.below(400)) {
      cut.partial_fit(signals.middleCols(first, std::min(size, count - first)));
      EXPECT_TRUE(cut.dictionary().allFinite());
      cut = Learner<float>::load(cut.save());
    }
    EXPECT_EQ(cut.dictionary(), whole.dictionary());
    EXPECT_EQ(cut.result().signals_seen, count);
  }
}

TEST_P(EveryStream, LearnsInBoundedMemory) {
  Learner<float> learner(options);
  for (int pass = 0; pass < 4; ++pass) {
    learner.partial_fit(signals);
    EXPECT_LT(learner.save().size(), 50000U);
  }
  EXPECT_GE(found_by(learner), least_found);
}

TEST_P(EveryStream, TakesItsScaleFromWhatFollowsAnOpeningSilence) {
  Learner<float> plain(options);
  Learner<float> scaled(options);
  for (auto* learner : {&plain, &scaled}) learner->partial_fit(Matrix<float>::Zero(12, 100));
  plain.partial_fit(signals.leftCols(900));
  scaled.partial_fit(signals.leftCols(900) * 0x1p-20F);
  EXPECT_EQ(plain.dictionary(), scaled.dictionary());
}

TEST_P(EveryStream, GoesOnAfterRefusingASignalOutOfRange) {
  Learner<float> plain(options);
  Learner<float> tried(options);
  EXPECT_THROW(tried.partial_fit(signals.col(0) * 1e-20F), InvalidArgument);
  for (const Index first : {0, 300}) {
    EXPECT_THROW(tried.partial_fit(signals.col(0) * 1e20F), InvalidArgument);
    for (auto* learner : {&plain, &tried}) learner->partial_fit(signals.middleCols(first, 300));
  }
  EXPECT_EQ(tried.dictionary(), plain.dictionary());
}

TEST_P(EveryStream, IsNotMisledByItsFirstSignals) {
  for (const auto& [count, factor] : {std::pair(1, 1e3F), {40, 1e-6F}}) {
    Matrix<float> uneven = signals;
    uneven.leftCols(count) *= factor;
    Learner<float> learner(options);
    learner.partial_fit(uneven);
    EXPECT_GE(found_by(learner), least_found) << factor;
  }
}

TEST(Stream, AutoHasBlocksEarlyAndCanGoOnToEpochs) {
  const Dense signals =
      make_problem({.length = 12, .atoms = 16, .sparsity = 1, .signals = 20000, .block_size = 2},
                   30, 1)
          .signals;
  Learner<double> learner({.atoms = 16, .structure = {.block_size = 2}});
  learner.partial_fit(signals.leftCols(200));
  EXPECT_LT(std::ranges::max(learner.result().blocks), 12);
  learner.partial_fit(signals);
  EXPECT_EQ(learner.result().stop_reason, StopReason::kRunning);
  learner.fit(signals);
  EXPECT_FALSE(learner.result().history.empty());
}

TEST(Stream, AutoKeepsWhatItLearnedWhileTheSignalsFadedIn) {
  for (std::uint32_t seed = 0; seed < 4; ++seed) {
    Problem problem = make_problem({32, 64, 6, 20'000}, 30, seed);
    for (Index n = 0; n < 8000; ++n) problem.signals.col(n) *= 0.1 + 0.9 * n / 8000;
    Learner<double> learner({.atoms = 64, .coding = {.sparsity = 6}});
    learner.partial_fit(problem.signals);
    EXPECT_GE(score_recovery(problem.dictionary, learner.dictionary()).percent, 98);
  }
}

TEST(Stream, NeverKeepsAStateThatCannotBeLoaded) {
  Learner<float> learner(
      {.atoms = 4, .coding = {.sparsity = 1}, .algorithm = "rls", .literal = true});
  EXPECT_THROW(learner.partial_fit(Matrix<float>::Ones(3, 20000)), Error);
  EXPECT_FALSE(Learner<float>::load(learner.save()).started());
}

TEST(Stream, RefusesBatchLearnersAndAChangeOfLength) {
  const Dense signals = Dense::Ones(4, 3);
  EXPECT_THAT(refusal([&] { Learner<double>({.algorithm = "mod"}).partial_fit(signals); }),
              testing::HasSubstr("all signals at once"));
  Learner<double> learner({.algorithm = "rls"});
  learner.partial_fit(signals);
  EXPECT_THAT(refusal([&] { learner.partial_fit(signals.transpose()); }),
              testing::HasSubstr("earlier ones, 4"));
}

TEST(Stream, RlsInFloatIsStillAccurateAfterTenMillionSignals) {
  const Problem problem =
      make_problem({.length = 8, .atoms = 10, .sparsity = 2, .signals = 100000}, 40, 2);
  const Matrix<float> signals = as<float>(problem.signals);
  Learner<float> learner(
      {.coding = {.sparsity = 2}, .algorithm = "rls", .init = problem.dictionary});
  for (int pass = 0; pass < 100; ++pass) learner.partial_fit(signals);
  EXPECT_THAT(score_recovery(problem.dictionary, learner.dictionary().cast<double>()).distance,
              testing::Each(testing::Lt(0.1)));
}

}  // namespace
}  // namespace atomsmith
