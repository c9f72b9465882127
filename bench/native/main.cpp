// Google Benchmark's flags apply. Three variables of the environment add to them:
//   ATOMSMITH_IMAGES  a folder that holds set12/ and kodak24/, to use in place of the samples
//   ATOMSMITH_REAL    a folder that holds the sets of real noisy and clean pictures
//   ATOMSMITH_RECIPE  a folder that receives the recipe of the job, for the other runners

#include <benchmark/benchmark.h>
#include <hwy/targets.h>
#include <sys/resource.h>

#include <algorithm>
#include <cstdlib>
#include <limits>
#include <optional>

#include "base/stopwatch.h"
#include "work.h"

namespace atomsmith::bench {
namespace {

/// Of the whole process so far, so run.ts starts one for each benchmark.
double peak_bytes() {
  rusage usage{};
  getrusage(RUSAGE_SELF, &usage);
  return static_cast<double>(usage.ru_maxrss) * (HWY_OS_APPLE ? 1 : 1024);
}

/// Google Benchmark enters a benchmark several times as it settles on a number of iterations.
struct Current {
  std::string name;
  Work work;
  double best = std::numeric_limits<double>::infinity();
  benchmark::UserCounters once;
};

void measure(benchmark::State& state, const std::string& runner, const Runners& runners,
             const std::function<Work()>& prepare) {
  static Current current;
  if (current.name != state.name()) {
    current = {state.name()};
    // Highway's better targets have the lower bits.
    hwy::DisableTargets(runner == "native/avx2" ? HWY_AVX2 - 1 : 0);
    current.work = prepare();
  }
  const Work& work = current.work;
  const Execution execution{.threads = runner == "native/all" ? 0 : 1};
  const auto run = [&] {
    const Stopwatch stopwatch;
    work.run(execution);
    current.best = std::min(current.best, stopwatch.seconds() / work.pieces);
  };
  for ([[maybe_unused]] const auto iteration : state) run();
  if (current.once.empty()) {
    current.once["peak_bytes"] = peak_bytes();
    // A job that fills the window alone would be timed cold, beside short ones at their best.
    for (int more = 0; more < 3 && current.best * work.pieces < 1.5; ++more) run();
    current.once["quality"] = work.quality();
    if (work.product_seconds) current.once["product_seconds"] = work.product_seconds();
    if (const char* folder = std::getenv("ATOMSMITH_RECIPE"); folder && work.describe) {
      Recipe recipe;
      work.describe(recipe);
      recipe.write(folder, runners);
    }
  }
  state.counters = current.once;
  state.counters["best_seconds"] = current.best;
  if (work.product_seconds) {
    state.counters["products"] = current.best / current.once["product_seconds"];
  }
  state.SetLabel(work.quality_unit);
}

}  // namespace

void add(const std::string& name, const Runners& runners, const std::function<Work()>& prepare) {
  static const bool kHasAvx512 = (hwy::SupportedTargets() & HWY_AVX3) != 0;
  for (const std::string& runner : runners) {
    if (!runner.starts_with("native") || (runner == "native/avx2" && !kHasAvx512)) continue;
    benchmark::RegisterBenchmark(name + " " + runner, measure, runner, runners, prepare)
        ->UseRealTime()
        ->Unit(benchmark::kMillisecond);
  }
}

}  // namespace atomsmith::bench

int main(int argc, char** argv) {
  benchmark::Initialize(&argc, argv);
  if (benchmark::ReportUnrecognizedArguments(argc, argv)) return 2;
  benchmark::AddCustomContext("simd", hwy::TargetName(hwy::SupportedAndGeneratedTargets()[0]));
  atomsmith::bench::add_coding();
  atomsmith::bench::add_learning();
  atomsmith::bench::add_imaging();
  atomsmith::bench::add_real_noise();
  atomsmith::bench::add_real_signals();
  benchmark::RunSpecifiedBenchmarks();
  benchmark::Shutdown();
}
