#include "atomsmith/recovery.h"

#include "call.h"
#include "recovery_options.h"

namespace atomsmith::js {
namespace {

val draw_problem(Call& call) {
  const auto options = call.options<DrawOptions>();
  return to_js(make_problem(options.problem, options.snr_db, options.seed));
}

val score(Call& call) {
  const auto options = call.options<ScoreOptions>();
  return to_js(score_recovery(call["truth"].matrix<double>(), call["learned"].matrix<double>(),
                              options.true_blocks, options.learned_blocks));
}

val trial(Call& call) {
  const auto options = call.options<TrialOptions>();
  return to_js(run_trial(options, call.execution(), call.watcher<TrialSnapshot>()));
}

val summarize(Call& call) {
  call.read_options();
  return to_js(summarize_trials(call["trials"].as<std::vector<Trial>>()));
}

val race(Call& call) {
  const auto options = call.options<RaceOptions>();
  return to_js(run_race(options, call.execution()));
}

}  // namespace

EMSCRIPTEN_BINDINGS(recovery) {
  expose<draw_problem>("makeProblem");
  expose<score>("scoreRecovery");
  expose<trial>("runTrial");
  expose<summarize>("summarizeTrials");
  expose<race>("runRace");
}

}  // namespace atomsmith::js
