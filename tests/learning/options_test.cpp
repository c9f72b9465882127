// An option either changes what a learner does, or draws a notice.

#include <map>

#include "atomsmith/synthetic.h"
#include "learning/learners.h"

namespace atomsmith {
namespace {

using Change = void (*)(LearnOptions&);

const std::map<std::string, Change> kChanges{
    {"start", [](LearnOptions& o) { o.start = Start::kDct; }},
    {"proximity",
     [](LearnOptions& o) {
       o.structure.proximity = o.algorithm == "auto" ? Proximity::kOverlap : Proximity::kJaccard;
     }},
    {"linkage", [](LearnOptions& o) { o.structure.linkage = Linkage::kComplete; }},
    {"forgetting", [](LearnOptions& o) { o.forgetting = 0.9; }},
    {"schedule", [](LearnOptions& o) { o.schedule = Schedule::kCubic; }},
    {"scheduleSignals", [](LearnOptions& o) { o.schedule_signals = 50; }},
    {"literal", [](LearnOptions& o) { o.literal = true; }},
    {"period", [](LearnOptions& o) { o.period = 7; }},
    {"regroupPeriod", [](LearnOptions& o) { o.regroup_period = 7; }},
    {"window", [](LearnOptions& o) { o.window = 25; }},
    {"batchSize", [](LearnOptions& o) { o.batch_size = 11; }},
    {"stepSize", [](LearnOptions& o) { o.step_size = 0.5; }},
};

const Problem kProblem =
    make_problem({.length = 12, .atoms = 18, .sparsity = 2, .signals = 150, .block_size = 3}, 5, 1);

struct Outcome {
  Dense dictionary;
  std::vector<int> blocks;
  std::vector<std::string> notices;
};

Outcome outcome_of(const LearnOptions& options, bool streaming) {
  std::vector<std::string> notices;
  const Execution listen{.on_progress = [&](const Progress& progress) {
    if (progress.notice) notices.push_back(*progress.notice);
    return true;
  }};
  Learner<double> learner(options);
  for (int pass = 0; pass < 4; ++pass) {
    if (streaming) {
      learner.partial_fit(kProblem.signals, listen);
    } else {
      learner.step(kProblem.signals, listen);
    }
  }
  return {learner.dictionary(), learner.result().blocks, notices};
}

void expect_effect_or_notice(const LearnOptions& options, bool streaming) {
  const Outcome usual = outcome_of(options, streaming);
  EXPECT_THAT(usual.notices, testing::IsEmpty());
  for (const auto& [name, change] : kChanges) {
    SCOPED_TRACE(testing::Message() << options.algorithm << " " << name << " " << streaming);
    LearnOptions changed = options;
    change(changed);
    const Outcome outcome = outcome_of(changed, streaming);
    if (outcome.dictionary == usual.dictionary && outcome.blocks == usual.blocks) {
      EXPECT_THAT(outcome.notices,
                  testing::ElementsAre(testing::StartsWith(name + " has no effect")));
    } else {
      EXPECT_THAT(outcome.notices, testing::IsEmpty());
    }
  }
}

TEST(Options, EachHasAnEffectOrDrawsOneNotice) {
  for (const AlgorithmInfo& learner : algorithms()) {
    const LearnOptions plain{
        .atoms = 18, .coding = {.sparsity = 6}, .algorithm = learner.name, .epochs = 4};
    LearnOptions finding = plain;
    finding.structure.block_size = 3;
    LearnOptions given = plain;
    given.coding.blocks = kProblem.blocks;
    given.init = kProblem.dictionary;
    for (int streaming = 0; streaming <= int{learner.streams}; ++streaming) {
      if (learner.plain) expect_effect_or_notice(plain, streaming);
      if (learner.blocks) expect_effect_or_notice(finding, streaming);
      if (learner.blocks) expect_effect_or_notice(given, streaming);
    }
  }
}

TEST(Options, PeriodAndPenaltyStandInForTheOptionsOfBlockRlsAndTheLasso) {
  LearnOptions options = options_for("block-rls", 18, 6, 2);
  options.period = 9;
  const Dense by_period = learn(kProblem.signals, options).dictionary;
  std::swap(options.period, options.regroup_period);
  EXPECT_EQ(learn(kProblem.signals, options).dictionary, by_period);

  const auto code = [](const CodingOptions& coding) {
    return dense(encode(kProblem.signals, kProblem.dictionary, coding));
  };
  EXPECT_EQ(code({.penalty = 0.3, .coder = Coder::kLasso}), code({.l1 = 0.3}));
}

}  // namespace
}  // namespace atomsmith
