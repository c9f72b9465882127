#pragma once

#include <algorithm>
#include <array>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "atomsmith/blocks.h"
#include "atomsmith/encode.h"

namespace atomsmith {

/// A row of the table of learners.
struct AlgorithmInfo {
  std::string name;
  std::string title;
  std::string summary;
  bool plain = false;
  bool blocks = false;
  bool streams = false;
  std::vector<std::string> options;

  /// Whether an option that only some learners read is among its own.
  [[nodiscard]] bool reads(std::string_view option) const {
    return std::ranges::count(options, option) > 0;
  }

  void describe(auto&& field) {
    field("name", name, "The value of the algorithm option.");
    field("title", title, "The name in the literature.");
    field("summary", summary, "What it does, in a sentence.");
    field("plain", plain, "Whether it learns atoms without a block structure.");
    field("blocks", blocks, "Whether it learns atoms with a block structure.");
    field("streams", streams, "Whether it can learn from a stream.");
    field("options", options, "The options that it reads, beside those that all learners do.");
  }
};

/// Every learner.
std::vector<AlgorithmInfo> algorithms();

enum class Start : std::uint8_t { kData, kDct };
constexpr auto names_of(Start /*tag*/) { return std::array{"data", "dct"}; }

/// How the forgetting factor λ rises to 1, after Skretting and Engan.
enum class Schedule : std::uint8_t {
  kConstant,
  kLinear,
  kQuadratic,
  kCubic,
  kHyperbolic,
  kExponential,
};
constexpr auto names_of(Schedule /*tag*/) {
  return std::array{"constant", "linear", "quadratic", "cubic", "hyperbolic", "exponential"};
}

/// What to learn, and how. The defaults suit data of any shape. An option that cannot affect the
/// chosen learner draws a notice, through `Execution::on_progress`.
struct LearnOptions {
  std::optional<int> atoms;
  CodingOptions coding;  ///< Without a stop rule, the sparsity is a tenth of the signals' length.
  std::string algorithm = "auto";
  std::optional<int> epochs;
  std::optional<Matrix<double>> init;
  Start start = Start::kData;
  std::uint32_t seed = 0;
  bool nonnegative_atoms = false;
  StructureOptions structure;
  std::optional<double> forgetting;
  Schedule schedule = Schedule::kConstant;
  std::optional<int> schedule_signals;
  bool literal = false;
  std::optional<int> period;
  std::optional<int> window;
  std::optional<int> batch_size;
  double step_size = 1;
  std::optional<int> regroup_period;
  double holdout = 0;

  void describe(auto&& field) {
    field("atoms", atoms,
          "The number of atoms. By default those of init, or twice the length up to 4,096.");
    coding.describe(field);
    field("algorithm", algorithm, "The learner.");
    field("epochs", epochs, "Passes over the data. By default 20, and auto stops by itself.");
    field("holdout", holdout,
          "The share of the signals to set aside, and to report the error on after each epoch.");
    field("init", init, "The dictionary to start from.");
    field("start", start, "Without init: start from the signals, or from the overcomplete DCT.");
    field("seed", seed, "Fixes every random choice.");
    field("nonnegativeAtoms", nonnegative_atoms, "Allow no negative value in an atom.");
    structure.describe(field);
    field("forgetting", forgetting,
          "RLS learners: the weight that the past keeps at each signal, from 0.5 to 1.");
    field("schedule", schedule, "RLS learners: how the forgetting factor rises to 1.");
    field("scheduleSignals", schedule_signals,
          "The signals over which it rises. By default those of all epochs.");
    field("literal", literal,
          "RLS learners: follow the paper's listing to the letter, with C = I and no guard.");
    field("period", period, "PURE: the signals between two refits.");
    field("regroupPeriod", regroup_period,
          "block-rls: the signals between two searches for the blocks.");
    field("window", window,
          "The past signals that block-rls, or a stream of PURE or auto, goes back to.");
    field("batchSize", batch_size, "Signals in a mini-batch of odl or auto.");
    field("stepSize", step_size, "The gradient step, as a share of a step that is always safe.");
  }
};

}  // namespace atomsmith
