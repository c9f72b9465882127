#include <algorithm>
#include <cmath>
#include <numeric>

#include "atomsmith/recovery.h"
#include "base/check.h"
#include "experiments/synthetic.h"
#include "learning/engine/algorithm.h"

namespace atomsmith {
namespace {

using Series = std::vector<double> Trial::*;

std::vector<double> mean(const std::vector<Trial>& trials, Series series) {
  std::vector<double> means((trials.front().*series).size());
  for (std::size_t epoch = 0; epoch < means.size(); ++epoch) {
    for (const Trial& trial : trials) means[epoch] += (trial.*series)[epoch];
    means[epoch] /= static_cast<double>(trials.size());
  }
  return means;
}

std::vector<double> deviation(const std::vector<Trial>& trials, Series series) {
  std::vector<double> values = mean(trials, series);
  for (std::size_t epoch = 0; epoch < values.size(); ++epoch) {
    double squares = 0;
    for (const Trial& trial : trials)
      squares += std::pow((trial.*series)[epoch] - values[epoch], 2);
    values[epoch] = std::sqrt(squares / std::max(static_cast<double>(trials.size()) - 1, 1.0));
  }
  return values;
}

/// The paper's Figure 1 sorts the trials by their result, and plots the mean of each fifth.
std::vector<double> fifths(const std::vector<Trial>& trials) {
  std::vector<double> finals(trials.size());
  std::ranges::transform(trials, finals.begin(),
                         [](const Trial& trial) { return trial.recovered.back(); });
  std::ranges::sort(finals);
  const Index groups = std::min<Index>(5, std::ssize(finals));
  std::vector<double> means;
  for (Index group = 0; group < groups; ++group) {
    const auto first = finals.begin() + group * std::ssize(finals) / groups;
    const auto end = finals.begin() + (group + 1) * std::ssize(finals) / groups;
    means.push_back(std::accumulate(first, end, 0.0) / static_cast<double>(end - first));
  }
  return means;
}

}  // namespace

TrialSummary summarize_trials(const std::vector<Trial>& trials) {
  require(!trials.empty() && !trials.front().recovered.empty(), "trials", "must not be empty");
  const std::size_t epochs = trials.front().recovered.size();
  for (const Trial& trial : trials) {
    require(trial.recovered.size() == epochs && trial.error.size() == epochs &&
                trial.seconds.size() == epochs,
            "trials", "must all have the same number of epochs");
    require(std::isfinite(trial.recovered.back()), "trials", "must be finite");
  }
  return {.recovered = mean(trials, &Trial::recovered),
          .recovered_deviation = deviation(trials, &Trial::recovered),
          .error = mean(trials, &Trial::error),
          .error_deviation = deviation(trials, &Trial::error),
          .seconds = mean(trials, &Trial::seconds),
          .groups = fifths(trials)};
}

RaceOptions block_race() {
  return {
      .setup =
          {.problem = {.length = 30, .atoms = 60, .sparsity = 2, .signals = 2000, .block_size = 3}},
      .algorithms = {"ksvd", "pure", "block-ksvd", "block-mod", "block-rls", "auto"},
      .snr_db = {10, 20, 30},
      .trials = 40};
}

std::vector<RaceCurve> run_race(const RaceOptions& options, const Execution& execution) {
  require_between("trials", options.trials, 1, 100000);
  require(!options.algorithms.empty(), "algorithms", "must not be empty");
  require(!options.snr_db.empty(), "snrDb", "must not be empty");
  std::vector<RaceCurve> curves;
  for (const double snr_db : options.snr_db) {
    experiments::check_problem(options.setup.problem, snr_db);
    for (const std::string& name : options.algorithms) {
      curves.push_back({learning::find_algorithm(name).name, snr_db, {}});
    }
  }

  const Job job(execution, "trials");
  const auto count = static_cast<double>(curves.size());
  for (Index c = 0; c < std::ssize(curves); ++c) {
    const Job share = job.part(c / count, (c + 1) / count);
    std::vector<Trial> trials(options.trials);
    share.for_each(options.trials, [&](Index trial, int worker) {
      // Only the calling thread may report. It does so within its trials, which can be long.
      const double place = static_cast<double>(trial) / options.trials;
      const Execution alone{.threads = 1, .on_progress = [&](const Progress& progress) {
                              if (worker == 0)
                                share.report(place + progress.fraction / options.trials);
                              return true;
                            }};
      trials[trial] = run_trial(
          {options.setup, curves[c].algorithm, curves[c].snr_db, static_cast<int>(trial)}, alone);
    });
    curves[c].summary = summarize_trials(trials);
  }
  return curves;
}

}  // namespace atomsmith
