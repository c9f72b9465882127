#include "learning/engine/checkpoint.h"

#include <filesystem>
#include <fstream>
#include <iterator>

#include "atomsmith/synthetic.h"
#include "learning/learners.h"

namespace atomsmith {
namespace {

using Bytes = std::vector<std::uint8_t>;
using testing::HasSubstr;
using testing::ThrowsMessage;

const Dense kSignals =
    make_problem({.length = 8, .atoms = 10, .sparsity = 2, .signals = 150}, 20, 1).signals;

Bytes small_checkpoint() {
  Learner<float> learner(options_for("block-rls", 4, 2, 1));
  learner.partial_fit(as<float>(kSignals.leftCols(40)));
  return learner.save();
}

TEST(Checkpoint, ResumingEqualsNeverHavingStopped) {
  for (const std::string& name : learner_names()) {
    const LearnOptions options = options_for(name, 10, 2, 30);
    Learner<double> learner(options);
    while (!learner.done()) {
      learner = Learner<double>::load(learner.save());
      learner.step(kSignals);
    }
    Learner<double> straight(options);
    straight.fit(kSignals);
    EXPECT_EQ(learner.save(), straight.save()) << name;
  }
}

TEST(Checkpoint, MoreEpochsGoOnAsIfAskedForFromTheStart) {
  for (const std::string& name : learner_names()) {
    Learner<double> learner(options_for(name, 10, 2, 3));
    learner.fit(kSignals);
    learner.set_epochs(7);
    learner.fit(kSignals);
    EXPECT_EQ(learner.dictionary(), learn(kSignals, options_for(name, 10, 2, 7)).dictionary)
        << name;
  }
}

TEST(Checkpoint, RefusesDamagedNewerAndForeignBytes) {
  const Bytes good = small_checkpoint();
  for (std::size_t at = 0; at < good.size(); ++at) {
    Bytes changed = good;
    changed[at] ^= 0x10;
    EXPECT_THROW(Learner<float>::load(changed), FormatError);
    EXPECT_THROW(Learner<float>::load(std::span(good).first(at)), FormatError);
  }
  Bytes newer = good;
  newer[8] = 4;
  EXPECT_THAT([&] { Learner<float>::load(newer); }, ThrowsMessage<FormatError>(HasSubstr("newer")));
  EXPECT_THAT([&] { Learner<double>::load(good); },
              ThrowsMessage<FormatError>(HasSubstr("32-bit")));
  EXPECT_FALSE(checkpoint_is_double(good));
}

TEST(Checkpoint, RefusesAStateThatDoesNotFitItsOptions) {
  auto checkpoint = learning::read_checkpoint<float>(small_checkpoint());
  checkpoint.snapshot.algorithm.state_if<learning::RlsState<float>>()->inverse.conservativeResize(
      3, 3);
  EXPECT_THAT([&] { Learner<float>::load(write_checkpoint(checkpoint)); },
              ThrowsMessage<FormatError>(HasSubstr("RLS matrix")));
}

Bytes stored_bytes(const std::string& name) {
  std::ifstream file(std::filesystem::path(ATOMSMITH_CHECKPOINTS) / name, std::ios::binary);
  return {std::istreambuf_iterator<char>(file), {}};
}

Learner<float> load_stored(const char* name) { return Learner<float>::load(stored_bytes(name)); }

TEST(Checkpoint, AStoredSearchOfEveryVersionGoesOn) {
  const Problem problem = make_problem({}, 20, 1);
  for (const char* name :
       {"version1_auto.checkpoint", "version2.checkpoint", "version3.checkpoint"}) {
    auto learner = load_stored(name);
    EXPECT_EQ(learner.result().history.size(), 20U);
    learner.fit(as<float>(problem.signals));
    EXPECT_EQ(score_recovery(problem.dictionary, learner.dictionary().cast<double>()).percent, 100);
  }
}

// The file holds block-rls in float after the first 100 of these signals.
TEST(Checkpoint, AVersion1FileOpensWholeAndGoesOn) {
  auto learner = load_stored("version1.checkpoint");
  EXPECT_EQ(learner.options().algorithm, "block-rls");
  EXPECT_EQ(learner.options().structure.block_size, 2);
  EXPECT_EQ(learner.result().signals_seen, 100);

  Learner<float> fresh(options_for("block-rls", 10, 2, 1));
  fresh.partial_fit(as<float>(kSignals));
  learner.partial_fit(as<float>(kSignals.rightCols(50)));
  EXPECT_EQ(learner.result().blocks, fresh.result().blocks);
  EXPECT_LT(distance(learner.dictionary().cast<double>(), fresh.dictionary().cast<double>()), 1e-3);
}

// Each file is from release 0.2.0, in double: 4 atoms, sparsity 1, on the first 60 signals.
TEST(Checkpoint, AStreamOfVersion2GoesOnAsIfNeverStored) {
  const Dense first = kSignals.leftCols(60);
  const auto stored = [](const std::string& name) {
    return Learner<double>::load(stored_bytes("version2_" + name + ".checkpoint"));
  };
  for (const char* name : {"odl", "pure"}) {
    Learner<double> learner = stored(std::string(name) + "_stream");
    Learner<double> fresh(learner.options());
    fresh.partial_fit(first);
    for (auto* each : {&learner, &fresh}) each->partial_fit(kSignals);
    EXPECT_LT(distance(learner.dictionary(), fresh.dictionary()), 1e-6) << name;
  }
}

TEST(Checkpoint, AutoOfVersion2OpensWholeAndGoesOn) {
  const Dense first = kSignals.leftCols(60);
  for (const auto& [phase, epochs] :
       {std::pair("settling", 88U), {"converged", 96U}, {"auto_stream", 0U}}) {
    auto learner =
        Learner<double>::load(stored_bytes(std::string("version2_") + phase + ".checkpoint"));
    const Learned<double> stored = learner.result();
    EXPECT_EQ(stored.history.size(), epochs);
    EXPECT_EQ(learner.done(), epochs == 96);
    EXPECT_TRUE(learner.began_with(kSignals));
    const double error = error_of(first, stored.dictionary, {.sparsity = 1});
    if (epochs > 0) EXPECT_NEAR(error, stored.history.back().error, 1e-9);
    learner.fit(first);
    EXPECT_LE(error_of(first, learner.dictionary(), {.sparsity = 1}), error + 1e-9) << phase;
  }
}

}  // namespace
}  // namespace atomsmith
