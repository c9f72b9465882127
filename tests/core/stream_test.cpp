#include "atomsmith/synthetic.h"
#include "core/learning.h"

namespace atomsmith {
namespace {

class EveryStream : public testing::TestWithParam<std::string> {
 protected:
  const Problem problem =
      make_problem({.length = 12, .atoms = 16, .sparsity = 2, .signals = 12000}, 30, 1);
  const Matrix<float> signals = as<float>(problem.signals);
  const LearnOptions options = options_for(GetParam(), 16, 2, 1);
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
  if (options.structure.block_size) return;
  EXPECT_GE(score_recovery(problem.dictionary, learner.dictionary().cast<double>()).percent, 80);
}

TEST_P(EveryStream, TakesItsScaleFromWhatFollowsAnOpeningSilence) {
  Learner<float> plain(options);
  Learner<float> scaled(options);
  for (auto* learner : {&plain, &scaled}) learner->partial_fit(Matrix<float>::Zero(12, 100));
  plain.partial_fit(signals.leftCols(900));
  scaled.partial_fit(signals.leftCols(900) * 0x1p-20F);
  EXPECT_EQ(plain.dictionary(), scaled.dictionary());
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
