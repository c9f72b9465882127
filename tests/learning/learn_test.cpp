#include "atomsmith/learn.h"

#include <cmath>
#include <limits>

#include "atomsmith/synthetic.h"
#include "learning/learners.h"

namespace atomsmith {
namespace {

using testing::HasSubstr;
using testing::StartsWith;

class EveryLearner : public testing::TestWithParam<std::string> {
 protected:
  [[nodiscard]] static LearnOptions options(int atoms, int sparsity, int epochs) {
    return options_for(GetParam(), atoms, sparsity, epochs);
  }
  [[nodiscard]] static bool is_plain() { return !options(4, 2, 1).structure.block_size; }
};
INSTANTIATE_TEST_SUITE_P(, EveryLearner, testing::ValuesIn(learner_names()));

void expect_unit_atoms(const Dense& atoms) {
  ASSERT_TRUE(atoms.allFinite());
  EXPECT_LT((atoms.colwise().norm().array() - 1).abs().maxCoeff(), 1e-5);
}

TEST_P(EveryLearner, GivesUnitAtomsForDegenerateData) {
  for (const Dense& signals :
       {Dense{{1, 1, 1, 1}, {0, 0, 0, 0}}, Dense(Dense::Zero(2, 9)), Dense{{1}, {2}}}) {
    expect_unit_atoms(learn(signals, options(3, 2, 30)).dictionary);
    expect_unit_atoms(learn(as<float>(signals), options(3, 2, 30)).dictionary.cast<double>());
  }
}

TEST_P(EveryLearner, FitsASignalThatRepeatsAndTakesManyAtomsInFloat) {
  const Index repeats = GetParam() == "mod-cu" ? 200 : 3000;  // Its time is quadratic.
  Random random(1);
  const Dense signals = 100 * gaussian(64, 1, random).replicate(1, repeats);
  LearnOptions options = options_for(GetParam(), 128, 1, 2);
  options.coding = {.max_residual = 46};
  options.start = Start::kDct;
  const Dense atoms = learn(as<float>(signals), options).dictionary.cast<double>();
  EXPECT_LE(error_of(signals.leftCols(1), atoms, options.coding), 46 / 8.0);
}

TEST_P(EveryLearner, StaysFiniteAndIgnoresThreadsOnRandomShapes) {
  for (int seed = 0; seed < 8; ++seed) {
    Random random(seed);
    const auto length = static_cast<int>(2 + random.below(30));
    LearnOptions chosen = options(static_cast<int>(2 + random.below(50)), 2, 2);
    if (seed % 4 == 1) chosen.coding = {.max_residual = 0.8 * std::sqrt(length)};
    if (seed % 4 == 2) chosen.coding = {.penalty = 2};
    if (seed % 4 == 3 && is_plain()) chosen.coding = {.l1 = 1};
    chosen.start = seed % 3 == 0 ? Start::kDct : Start::kData;
    const Index most = GetParam() == "mod-cu" ? 100 : 3000;
    const auto signals = as<float>(gaussian(length, 1 + random.below(most), random));
    const auto learned = learn(signals, chosen);
    expect_unit_atoms(learned.dictionary.cast<double>());
    EXPECT_EQ(learned.dictionary, learn(signals, chosen, {.threads = 1}).dictionary);
  }
}

TEST_P(EveryLearner, LowersTheErrorAtAnyScale) {
  const Dense signals = problem_for(options(16, 2, 30), 12, 200).signals;
  const auto learned = learn(as<float>(signals), options(16, 2, 30));
  const Dense start = learn(signals, options(16, 2, 0)).dictionary;
  EXPECT_LT(error_of(signals, learned.dictionary.cast<double>(),
                     {.sparsity = 2, .blocks = learned.blocks}),
            0.9 * error_of(signals, start, {.sparsity = 2}));
  for (const double scale : {0x1p-20, 0x1p20}) {
    const auto scaled = learn(as<float>(scale * signals), options(16, 2, 30));
    EXPECT_EQ(scaled.dictionary, learned.dictionary);
    EXPECT_DOUBLE_EQ(scaled.history.back().error, scale * learned.history.back().error);
  }
}

TEST_P(EveryLearner, NeverSeesHiddenValues) {
  Random random(1);
  const Dense signals = gaussian(10, 90, random);
  const Mask missing = (gaussian(10, 90, random).array() > 0.8).cast<std::uint8_t>();
  const auto with_hidden = [&](double value) {
    const Dense values = (missing.array() != 0).select(value, signals);
    return learn(Signals<double>(values, missing), options(14, 2, 3)).dictionary;
  };
  expect_unit_atoms(with_hidden(0));
  EXPECT_EQ(with_hidden(0), with_hidden(1e9));
  EXPECT_EQ(with_hidden(0), with_hidden(std::numeric_limits<double>::quiet_NaN()));
}

TEST_P(EveryLearner, KeepsAtomsNonnegative) {
  LearnOptions chosen = options(12, 2, 15);
  chosen.nonnegative_atoms = chosen.coding.nonnegative = true;
  Random random(2);
  const Dense truth = gaussian(20, 12, random).cwiseMax(0);
  const Dense signals = times(truth, (gaussian(12, 200, random).array() - 1.2).max(0));
  if (!is_plain()) {
    EXPECT_THAT(refusal([&] { return learn(signals, chosen); }), StartsWith("nonnegativeAtoms"));
    return;
  }
  const Dense atoms = learn(signals, chosen).dictionary;
  expect_unit_atoms(atoms);
  EXPECT_GE(atoms.minCoeff(), 0);
  chosen.epochs = 0;
  EXPECT_LT(error_of(signals, atoms, chosen.coding),
            error_of(signals, learn(signals, chosen).dictionary, chosen.coding));
}

TEST_P(EveryLearner, LosesNoFinishedEpochWhenCancelled) {
  const Dense signals = make_problem({.signals = 100}, 20, 1).signals;
  Learner<double> learner(options(30, 2, 4));
  double last = 0;
  int epochs = 0;
  const Execution stop_in_third{.on_progress = [&](const Progress& progress) {
    EXPECT_GE(progress.fraction, last - 1e-12);
    last = progress.fraction;
    epochs = progress.epoch.value_or(epochs);
    return epochs < 2 || progress.epoch.has_value();
  }};
  EXPECT_THROW(learner.fit(signals, stop_in_third), Cancelled);
  EXPECT_EQ(learner.result().history.size(), 2U);
  learner.fit(signals);
  EXPECT_EQ(learner.dictionary(), learn(signals, options(30, 2, 4)).dictionary);
}

TEST(Learn, HasValidDefaultsForEveryShapeAndReports) {
  Random random(3);
  for (const auto& [length, count] : {std::pair(1, 1), {1, 40}, {2, 3}, {35, 200}}) {
    const Dense signals = gaussian(length, count, random);
    const auto learned = learn(signals);
    expect_unit_atoms(learned.dictionary);
    EXPECT_EQ(learned.dictionary.cols(), 2 * length);
    EXPECT_EQ(learned.stop_reason, StopReason::kConverged);

    const CodingOptions coding{.sparsity = std::max(length / 10, 1)};
    EXPECT_NEAR(learned.history.back().error, error_of(signals, learned.dictionary, coding), 1e-9);
    const Dense uses =
        (dense(encode(signals, learned.dictionary, coding)).array() != 0).cast<double>();
    EXPECT_DOUBLE_EQ(learned.usage[0], uses.row(0).mean());
    Dense cosines = times(learned.dictionary.transpose(), learned.dictionary).cwiseAbs();
    cosines.diagonal().setZero();
    EXPECT_NEAR(learned.coherence, cosines.maxCoeff(), 1e-12);
  }
}

TEST(Learn, RefusesBadInputByName) {
  Dense signals = Dense::Ones(4, 9);
  const auto why = [&](const LearnOptions& options) {
    return refusal([&] { return learn(signals, options); });
  };
  EXPECT_EQ(why({.atoms = 2, .coding = {.sparsity = 3}}),
            "sparsity must be at most 2, the number of atoms, but is 3");
  EXPECT_THAT(why({.atoms = 1 << 30}), StartsWith("atoms"));
  EXPECT_THAT(why({.algorithm = "svd"}), HasSubstr("one of auto, gradient"));
  EXPECT_THAT(why({.algorithm = "block-mod"}), StartsWith("blockSize"));
  EXPECT_THAT(why({.algorithm = "mod", .structure = {.block_size = 2}}),
              HasSubstr("no block structure"));
  EXPECT_THAT(why({.structure = {.block_size = 5}}), StartsWith("blockSize"));
  EXPECT_THAT(why({.coding = {.block_sparsity = 3}, .structure = {.block_size = 2}}),
              HasSubstr("4 dimensions"));
  EXPECT_THAT(why({.atoms = 3, .coding = {.blocks = {0, 1}}}), HasSubstr("each of the 3 atoms"));
  EXPECT_THAT(why({.coding = {.blocks = {0, 0, 0}}, .structure = {.block_size = 2}}),
              HasSubstr("block of 3"));
  EXPECT_THAT(why({.init = Dense::Ones(6, 4)}), HasSubstr("transposing"));
  EXPECT_THAT(why({.forgetting = 1.5}), StartsWith("forgetting"));
  EXPECT_THAT(refusal([&] { return learn(as<float>(1e20 * signals)); }), HasSubstr("rescale"));
  EXPECT_THAT(refusal([&] { return learn(Dense(4, 0)); }), HasSubstr("empty"));
  signals(2, 7) = -std::numeric_limits<double>::infinity();
  EXPECT_THAT(why({}), HasSubstr("signal 7 has -infinity at position 2"));
}

TEST(Learn, OneWildSignalCostsOnlyAFewAtoms) {
  Problem problem =
      make_problem({.length = 12, .atoms = 16, .sparsity = 2, .signals = 1500}, 30, 1);
  problem.signals.col(700) *= 1e6;
  const auto learned = learn(problem.signals, {.atoms = 16, .coding = {.sparsity = 2}});
  EXPECT_GE(score_recovery(problem.dictionary, learned.dictionary).percent, 75);
}

TEST(Learn, CodesMaskedSignalsAsEncodeDoes) {
  Random random(5);
  const Dense values = gaussian(12, 200, random);
  const Signals<double> signals(values, gaussian(12, 200, random).array() > 0);
  const Dense start = gaussian(12, 16, random).colwise().normalized();
  const auto learned =
      learn(signals, {.coding = {.l1 = 0.3}, .algorithm = "mod", .epochs = 1, .init = start});
  EXPECT_DOUBLE_EQ(learned.history[0].sparsity,
                   encode(signals, start, {.l1 = 0.3}).values.size() / 200.0);
}

TEST(Learn, FindsAllAtomsOfSortedSignalsThatAreReadOnDemand) {
  // Long signals make the chunks short. Each atom is used by one stretch of the signals only.
  constexpr Index kLength = 2048;
  Random random(4);
  const Dense truth = gaussian(kLength, 6, random);
  const Signals<double> signals(kLength, 4500, [&](Index first, Index count, double* out) {
    for (Index n = first; n < first + count; ++n, out += kLength) {
      Eigen::Map<Vector<double>>(out, kLength) = (1.0 + n % 3) * truth.col(n / 750);
    }
  });
  const auto learned = learn(signals, {.atoms = 6, .coding = {.sparsity = 1}, .epochs = 1});
  EXPECT_EQ(score_recovery(truth, learned.dictionary).percent, 100);
}

TEST(Learn, ModCuSaysUpFrontThatARunIsVeryLong) {
  std::string notice;
  const Execution listen{.on_progress = [&](const Progress& progress) {
    notice = progress.notice.value_or("");
    return false;
  }};
  EXPECT_THROW(learn(Dense::Ones(64, 40000), {.atoms = 256, .algorithm = "mod-cu"}, listen),
               Cancelled);
  EXPECT_THAT(notice, HasSubstr("very long"));
}

TEST(OvercompleteDct, IsOrthonormalWhenSquareAndOtherwiseOfUnitAtoms) {
  for (const Index length : {7, 16}) {
    const Dense square = overcomplete_dct<double>(length, length);
    EXPECT_LT(distance(times(square.transpose(), square), Dense::Identity(length, length)), 1e-12);
    const Dense wide = overcomplete_dct<double>(length, 50);
    expect_unit_atoms(wide);
    EXPECT_LT(wide.rightCols(49).colwise().sum().cwiseAbs().maxCoeff(), 1e-12);
  }
}

}  // namespace
}  // namespace atomsmith
