#include <array>
#include <string>
#include <vector>

#include "atomsmith/recovery.h"
#include "command.h"
#include "report.h"
#include "session.h"
#include "syntax.h"
#include "table.h"

namespace atomsmith::cli {
namespace {

using Curves = std::vector<RaceCurve>;

/// What a table shows of each curve.
struct Measure {
  std::vector<double> TrialSummary::* series;
  int decimals;

  [[nodiscard]] std::string at(const RaceCurve& curve, std::size_t epoch) const {
    return fmt::format("{:.{}f}", (curve.summary.*series).at(epoch - 1), decimals);
  }
};
constexpr Measure kRecovered{&TrialSummary::recovered, 1};
constexpr Measure kError{&TrialSummary::error, 4};

std::size_t epochs_of(const RaceCurve& curve) { return curve.summary.recovered.size(); }
std::string snr_of(const RaceCurve& curve) { return fmt::format("{} dB", curve.snr_db); }

std::string by_group(const std::string& title, const Curves& curves) {
  Table table(title, {"SNR", "learner"});
  for (const RaceCurve& curve : curves) {
    const std::vector labels{snr_of(curve), curve.algorithm};
    table.set(labels, "mean", kRecovered.at(curve, epochs_of(curve)));
    for (int number = 0; const double percent : curve.summary.groups) {
      table.set(labels, fmt::format("group {}", ++number), fmt::format("{:.1f}", percent));
    }
  }
  return table.text();
}

std::string by_epoch(const std::string& title, const Curves& curves, Measure measure) {
  Table table(title, {"SNR", "learner"});
  for (const RaceCurve& curve : curves) {
    for (const std::size_t mark : {1, 2, 3, 5, 10, 20, 40, 100, 200, 500, 0}) {
      const std::size_t epoch = mark == 0 ? epochs_of(curve) : std::min(mark, epochs_of(curve));
      table.set({snr_of(curve), curve.algorithm}, fmt::to_string(epoch), measure.at(curve, epoch));
    }
  }
  return table.text();
}

std::string by_snr(const std::string& title, const Curves& curves, auto&& cell) {
  Table table(title, {"learner"});
  for (const RaceCurve& curve : curves) table.set({curve.algorithm}, snr_of(curve), cell(curve));
  return table.text();
}

std::string first_epoch_milliseconds(const RaceCurve& curve) {
  return fmt::format("{:.3f}", 1e3 * curve.summary.seconds.front());
}

std::string atom_tables(const Curves& curves) {
  return by_group(
             "Figure 1. Percent of atoms recovered after the last epoch, in all trials and "
             "in five groups from worst to best",
             curves) +
         by_epoch("Figure 2. Percent of atoms recovered, by epoch", curves, kRecovered) +
         by_snr("Table 1. Milliseconds for the first epoch", curves, first_epoch_milliseconds);
}

std::string block_tables(const Curves& curves) {
  const auto last = [](Measure measure) {
    return [measure](const RaceCurve& curve) { return measure.at(curve, epochs_of(curve)); };
  };
  return by_snr("Percent of blocks recovered after the last epoch", curves, last(kRecovered)) +
         by_snr("Root-mean-square error after the last epoch", curves, last(kError)) +
         by_epoch("Percent of blocks recovered, by epoch", curves, kRecovered) +
         by_epoch("Root-mean-square error, by epoch", curves, kError) +
         by_snr("Milliseconds for the first epoch", curves, first_epoch_milliseconds);
}

struct Race {
  RaceOptions options;
  std::string (*tables)(const Curves&);

  void describe(auto&& field) { options.describe(field); }

  Report run(Session& session) const {
    const Curves curves =
        session.compute([&](const Execution& execution) { return run_race(options, execution); });
    return {.json = {{"options", as_json(options)}, {"curves", as_json(curves)}},
            .text = tables(curves)};
  }
};

}  // namespace

Command recovery_experiment() {
  return make_command(
      {.name = "experiment recovery",
       .summary = "Race the learners to find hidden atoms.",
       .details = R"(The defaults rerun Figures 1 and 2 and Table 1 of the PURE-DLA paper.

Examples:
  atomsmith experiment recovery
  atomsmith experiment recovery --algorithms ksvd,pure,auto --snr-db 10,20 --trials 5)"},
      Race{{}, atom_tables});
}

Command blocks_experiment() {
  return make_command(
      {.name = "experiment blocks",
       .summary = "Race the learners to find hidden blocks of atoms.",
       .details = R"(Learners without blocks get as many coefficients, and are grouped afterwards.

Examples:
  atomsmith experiment blocks
  atomsmith experiment blocks --algorithms block-rls,auto --snr-db 20 --epochs 5 --trials 2)"},
      Race{block_race(), block_tables});
}

}  // namespace atomsmith::cli
