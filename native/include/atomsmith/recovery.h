#pragma once

// The papers' recovery experiments: learners race to find the hidden atoms or blocks of random
// problems. A race is made of independent trials, so a caller may also run those itself.

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "atomsmith/execution.h"
#include "atomsmith/synthetic.h"

namespace atomsmith {

/// What all trials of a race share.
struct RaceSetup {
  ProblemOptions problem;
  int epochs = 60;
  std::optional<double> forgetting;
  std::optional<int> period;
  std::uint32_t seed = 0;

  void describe(auto&& field) {
    problem.describe(field);
    field("epochs", epochs, "Passes over the data.");
    field("forgetting", forgetting, "The RLS learners' forgetting factor; by default their own.");
    field("period", period, "Signals between periodic updates; by default the learner's own.");
    field("seed", seed, "Fixes the problems and every random choice.");
  }
};

struct TrialOptions {
  RaceSetup setup;
  std::string algorithm = "pure";
  double snr_db = 20;
  int trial = 0;

  void describe(auto&& field) {
    setup.describe(field);
    field("algorithm", algorithm, "The learner.");
    field("snrDb", snr_db, "The signal-to-noise ratio in decibels.");
    field("trial", trial, "Which problem to draw. Every learner gets the same one.");
  }
};

/// One learner on one problem, with an entry for each epoch.
struct Trial {
  std::vector<double> recovered;
  std::vector<double> error;
  std::vector<double> seconds;

  void describe(auto&& field) {
    field("recovered", recovered, "Percent of the hidden atoms or blocks recovered.");
    field("error", error, "Root-mean-square residual per value.");
    field("seconds", seconds, "Learning time so far.");
  }
};

/// The inside of a trial after an epoch, for drawing.
struct TrialSnapshot {
  int epoch = 0;
  Matrix<double> truth;
  std::vector<int> true_blocks;
  Matrix<double> dictionary;
  std::vector<int> blocks;
  Recovery recovery;
  Matrix<double> matched;
  Matrix<double> co_usage;

  void describe(auto&& field) {
    field("epoch", epoch, "Counted from 1.");
    field("truth", truth, "The hidden atoms.");
    field("trueBlocks", true_blocks, "Each hidden atom's block number.");
    field("dictionary", dictionary, "The learned atoms.");
    field("blocks", blocks, "Each learned atom's block number.");
    field("recovery", recovery, "How the two match.");
    field("matched", matched, "Each hidden atom, projected on its nearest learned atom or block.");
    field("coUsage", co_usage, "For each pair of learned atoms, the signals that use both.");
  }
};

/// A plain learner on a block problem gets as many coefficients as a block learner, and its atoms
/// are grouped by `find_blocks` before they are scored.
Trial run_trial(const TrialOptions& options, const Execution& execution = {},
                const std::function<void(const TrialSnapshot&)>& on_epoch = {});

/// Trials of equal length, summed up for each epoch.
struct TrialSummary {
  std::vector<double> recovered;
  std::vector<double> recovered_deviation;
  std::vector<double> error;
  std::vector<double> error_deviation;
  std::vector<double> seconds;
  std::vector<double> groups;

  void describe(auto&& field) {
    field("recovered", recovered, "Mean percent of the atoms or blocks recovered.");
    field("recoveredDeviation", recovered_deviation, "Its standard deviation over the trials.");
    field("error", error, "Mean root-mean-square residual per value.");
    field("errorDeviation", error_deviation, "Its standard deviation over the trials.");
    field("seconds", seconds, "Mean learning time so far. The first is the paper's Table 1.");
    field("groups", groups, "Final mean percent in each fifth of the trials, worst first.");
  }
};

TrialSummary summarize_trials(const std::vector<Trial>& trials);

/// The defaults rerun Figures 1 and 2 and Table 1 of the PURE-DLA paper.
struct RaceOptions {
  RaceSetup setup;
  std::vector<std::string> algorithms{"mod", "ksvd", "rls", "mod-cu", "pure"};
  std::vector<double> snr_db{10, 20, 30, 40, 50};
  int trials = 80;

  void describe(auto&& field) {
    setup.describe(field);
    field("algorithms", algorithms, "The learners.");
    field("snrDb", snr_db, "The signal-to-noise ratios in decibels.");
    field("trials", trials, "Random problems for each learner and ratio.");
  }
};

/// The race of the block learners: 30×60, 20 blocks of 3, two in each of 2000 signals.
RaceOptions block_race();

struct RaceCurve {
  std::string algorithm;
  double snr_db = 0;
  TrialSummary summary;

  void describe(auto&& field) {
    field("algorithm", algorithm, "The learner.");
    field("snrDb", snr_db, "The signal-to-noise ratio in decibels.");
    summary.describe(field);
  }
};

/// One curve for each ratio and learner, the learners varying fastest.
std::vector<RaceCurve> run_race(const RaceOptions& options, const Execution& execution = {});

}  // namespace atomsmith
