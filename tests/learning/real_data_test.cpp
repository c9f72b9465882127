// What real signals have, and random problems lack: offsets, outliers, silence, order and gaps.

#include <cmath>
#include <limits>

#include "atomsmith/impute.h"
#include "learning/learners.h"

namespace atomsmith {
namespace {

using testing::HasSubstr;

/// Windows of a smooth recording with a beat, far above zero.
Dense windows(Index count, std::uint64_t seed) {
  Random random(seed);
  Dense signals(32, count);
  for (Index n = 0; n < count; ++n) {
    const double beat = 60 * random.uniform() - 14;
    const double phase = 7 * random.uniform();
    for (int m = 0; m < 32; ++m) {
      signals(m, n) = 500 + 80 * std::exp(-std::pow((m - beat) / 2, 2)) +
                      9 * std::sin(m / 7.0 + phase) + random.normal();
    }
  }
  return signals;
}

Problem planted(int signals) { return make_problem({.signals = signals}, 30, 1); }

const LearnOptions kPlanted{.atoms = 30, .coding = {.sparsity = 3}};

TEST(Auto, IsLevelWithOdlAndKsvdOnUnseenSignalsWithAnOffset) {
  const auto error = [](LearnOptions options) {
    options.atoms = 40;
    options.coding.sparsity = 4;
    return error_of(windows(1000, 2), learn(windows(2000, 1), options).dictionary, options.coding);
  };
  EXPECT_LT(error({}), std::min({error({.epochs = 0}), 1.05 * error({.algorithm = "odl"}),
                                 1.05 * error({.algorithm = "ksvd"})}));
}

TEST(Auto, NeverEndsAboveItsStart) {
  const Dense signals = windows(300, 3);
  const CodingOptions coding{.sparsity = 3};
  const Dense start =
      learn(signals, {.atoms = 20, .coding = coding, .algorithm = "ksvd"}).dictionary;
  for (const int epochs : {1, 3, 30}) {
    const Dense atoms =
        learn(signals, {.coding = coding, .epochs = epochs, .init = start}).dictionary;
    EXPECT_LE(error_of(signals, atoms, coding), error_of(signals, start, coding) + 1e-9);
  }
}

TEST(Auto, GivesDistinctAtomsForFewerSignalsThanAtoms) {
  EXPECT_LT(learn(planted(12).signals, kPlanted).coherence, 0.99);
}

TEST(Auto, IsNotCapturedByOutliersOrLoudSignals) {
  Random random(1);
  Problem wild = planted(3000);
  Problem loud = wild;
  for (int n = 0; n < 3000; n += 100) {
    wild.signals.col(n) = 100 * gaussian(20, 1, random);
    loud.signals.col(n) *= 1000;
  }
  for (const Problem& problem : {wild, loud}) {
    EXPECT_GT(
        score_recovery(problem.dictionary, learn(problem.signals, kPlanted).dictionary).percent,
        93);
  }
}

TEST(Auto, KeepsWhatAStreamTaughtItThroughSilence) {
  const Problem problem = planted(15000);
  Random random(2);
  Learner<double> learner(kPlanted);
  learner.partial_fit(problem.signals);
  learner.partial_fit(1e-4 * gaussian(20, 30000, random));
  EXPECT_GT(score_recovery(problem.dictionary, learner.dictionary()).percent, 93);
}

TEST(Auto, FindsTheAtomsOfEveryClassInASortedStream) {
  Learner<double> learner(kPlanted);
  Dense truth(20, 30);
  for (int kind = 0; kind < 3; ++kind) {
    const Problem problem = make_problem({.atoms = 10, .signals = 20000}, 30, kind);
    truth.middleCols(Index{10} * kind, 10) = problem.dictionary;
    learner.partial_fit(problem.signals);
  }
  EXPECT_GE(score_recovery(truth, learner.dictionary()).percent, 90);
}

TEST(Holdout, IsTheErrorOfSignalsThatHadNoPartInLearning) {
  Dense signals = planted(200).signals;
  std::vector<int> held_out;
  std::vector<int> rest;
  for (int n = 0; n < 200; ++n) (n % 20 < 15 ? rest : held_out).push_back(n);
  const auto only = [&](const std::vector<int>& some) {
    return Dense(signals(Eigen::placeholders::all, some));
  };
  const Signals<double> on_demand(20, 200, [&](Index first, Index count, double* out) {
    Dense::Map(out, 20, count) = signals.middleCols(first, count);
  });
  for (const std::string& name : learner_names()) {
    LearnOptions options = options_for(name, 30, 4, 2);
    const Learned<double> without = learn(only(rest), options);
    EXPECT_FALSE(without.holdout_error);
    options.holdout = 0.25;
    const Learned<double> learned = learn(signals, options);
    EXPECT_EQ(learned.dictionary, without.dictionary) << name;
    EXPECT_EQ(learn(on_demand, options).dictionary, without.dictionary) << name;
    EXPECT_NEAR(
        learned.holdout_error.value_or(0),
        error_of(only(held_out), learned.dictionary, {.sparsity = 4, .blocks = learned.blocks}),
        1e-9);
    EXPECT_TRUE(learned.history[0].holdout_error);
  }
  EXPECT_THAT(refusal([&] { return learn(signals, {.holdout = 0.001}); }), HasSubstr("0 of 200"));
}

TEST(Learner, KnowsTheSignalsThatItBeganWith) {
  Dense signals = planted(100).signals;
  Learner<double> learner(kPlanted);
  learner.step(signals);
  learner = Learner<double>::load(learner.save());
  EXPECT_TRUE(learner.began_with(signals));
  signals(7, 53) += 1e-9;
  EXPECT_FALSE(learner.began_with(signals));
}

TEST(Learn, RefusesAnL1ThatLeavesEveryCodeEmpty) {
  EXPECT_THAT(refusal([] { return learn(Dense::Constant(4, 50, 1.5), {.coding = {.l1 = 10}}); }),
              HasSubstr("l1 must be below 3,"));
}

TEST(Impute, NearsTheBestLinearEstimateOnColumnsOfAnyScaleAndKeepsWhatIsKnown) {
  Random random(4);
  Dense standard = times(gaussian(12, 3, random).rowwise().normalized(), gaussian(3, 400, random)) +
                   0.2 * gaussian(12, 400, random);
  standard.row(5).setZero();
  const Vector<double> scales = Vector<double>::LinSpaced(12, -8, 14).array().exp();
  const Dense table = scales.asDiagonal() * (standard.array() + 40).matrix();
  const Eigen::ArrayXX<bool> missing = gaussian(12, 400, random).array() > 0.85;
  const Dense holed = missing.select(std::numeric_limits<double>::quiet_NaN(), table);

  const Imputed<double> result = impute(holed);
  EXPECT_EQ(result.filled, missing.count());
  EXPECT_TRUE((missing || result.signals.array() == table.array()).all());
  const Dense errors = scales.cwiseInverse().asDiagonal() * (result.signals - table);
  // The noise alone is 0.2, and the column means give 1.
  EXPECT_LT(errors.norm() / std::sqrt(missing.count()), 0.33);
  EXPECT_NEAR(result.holdout_error, 0.3, 0.12);
  EXPECT_EQ(impute(holed, {}, {.threads = 1}).signals, result.signals);
}

TEST(Impute, NamesWhatItCannotFill) {
  constexpr double kNan = std::numeric_limits<double>::quiet_NaN();
  EXPECT_EQ(impute(Dense{{1, kNan, 1}, {2, 2, kNan}}).signals, (Dense{{1, 1, 1}, {2, 2, 2}}));
  EXPECT_THAT(refusal([] { return impute(Dense{{1, 2}, {kNan, kNan}}); }),
              HasSubstr("none at position 1"));
  EXPECT_THAT(refusal([] { return impute(Dense{{1, INFINITY}, {kNan, 2}}); }), HasSubstr("finite"));
}

}  // namespace
}  // namespace atomsmith
