#pragma once

#include <array>
#include <optional>
#include <vector>

#include "learning/auto/reservoir.h"
#include "learning/engine/training.h"

namespace atomsmith::learning {

struct AutoOptions {
  std::optional<int> batch_size;
  std::optional<int> window;
  StructureOptions structure;
  bool given_start;  ///< Whether the caller gave the first dictionary.
  bool starts_from_signals;

  explicit AutoOptions(const LearnOptions& options)
      : batch_size(options.batch_size),
        window(options.window),
        structure(options.structure),
        given_start(options.init.has_value()),
        starts_from_signals(!options.init && options.start == Start::kData) {}
};

enum class Phase : std::uint8_t {
  kSearching,  ///< Full steps, with spare atoms. The least useful atoms are replaced.
  kSettling,   ///< Shrinking steps, without spares. The dictionary is the mean of their path.
  kConverged,  ///< It has settled for long enough to stop. Further steps go on settling.
};
constexpr auto names_of(Phase /*tag*/) { return std::array{"searching", "settling", "converged"}; }

template <class T>
struct AutoState {
  Phase phase = Phase::kSearching;
  int steps = 0;
  int settling_steps = 0;
  Matrix<T> working;
  Matrix<T> mean;
  Matrix<T> gram;
  Matrix<T> best;
  std::vector<double> costs;
  double noise = 0;
  bool callers_coder = false;
  std::vector<double> settling_costs;
  double cost_to_beat = 0;
  double sample_energy = -1;
  Reservoir<T> reservoir;

  [[nodiscard]] bool searching() const { return phase == Phase::kSearching; }

  void describe(auto&& field) {
    field("phase", phase, "How far it has come.");
    field("steps", steps, "Mini-batches so far.");
    field("settlingSteps", settling_steps, "Those since the search ended.");
    field("working", working, "The atoms that the steps move: the dictionary's, then any spares.");
    field("mean", mean, "Their running mean, without the spares.");
    field("gram", gram, "The lower triangle of their running WW', or empty after atoms change.");
    field("best", best, "While searching, that mean after the round of the lowest cost.");
    field("costs", costs, "The mean cost of a signal in each round of the search.");
    field("noise", noise, "The median signal's squared error per value, in the latest such round.");
    field("callersCoder", callers_coder, "Whether the steps have gone over to the caller's coder.");
    field("settlingCosts", settling_costs,
          "The mean's cost after each epoch of settling, or round of a stream.");
    field("costToBeat", cost_to_beat, "Below this cost, the mean becomes the dictionary.");
    field("sampleEnergy", sample_energy, "Identifies the signals that this cost is for.");
    field("reservoir", reservoir, "A sample of the stream so far.");
  }

  void check(const Plan& plan) const {
    const Index spares =
        std::clamp<Index>(working.cols() - plan.atoms, 0, searching() ? plan.atoms + 2 : 0);
    check_stored(std::min(steps, settling_steps) >= 0 && std::max(steps, settling_steps) < 1 << 30,
                 "counts");
    check_stored(is_empty_or(working, plan.length, plan.atoms + spares), "working atoms");
    check_stored(is_empty_or(gram, plan.atoms + spares, plan.atoms + spares), "running sums");
    check_stored(is_empty_or(best, plan.length, plan.atoms), "best atoms");
    check_stored(is_empty_or(mean, plan.length, plan.atoms), "mean atoms");
    check_stored(noise >= 0, "noise level");
    const Matrix<T>& kept = reservoir.signals;
    check_stored((kept.cols() == 0 || kept.rows() == plan.length) && !kept.array().isInf().any() &&
                     reservoir.offered >= kept.cols(),
                 "reservoir");
  }
};

}  // namespace atomsmith::learning
