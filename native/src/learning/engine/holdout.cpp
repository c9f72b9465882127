#include "learning/engine/holdout.h"

#include <cmath>

#include "base/check.h"
#include "learning/engine/batches.h"
#include "learning/updates/coding_pass.h"

namespace atomsmith::learning {

template <class T>
Split<T> split_off(const Signals<T>& signals, double share) {
  if (share == 0) return {Chunks<T>(signals)};
  constexpr int kRuns = 10;
  const std::int64_t count = signals.count();
  const auto held = static_cast<std::int64_t>(std::round(share * count));
  require(held > 0 && held < count, "holdout", "must leave signals on both sides, but sets aside ",
          held, " of ", count);
  std::vector<coding::Run> training;
  std::vector<coding::Run> held_out;
  Index next = 0;
  const auto take = [&](std::int64_t total, int run) {
    const auto size = static_cast<Index>(total * (run + 1) / kRuns - total * run / kRuns);
    return coding::Run{std::exchange(next, next + size), size};
  };
  for (int run = 0; run < kRuns; ++run) {
    training.push_back(take(count - held, run));
    held_out.push_back(take(held, run));
  }
  return {Chunks<T>(signals, std::move(training)), Chunks<T>(signals, std::move(held_out))};
}

template <class T>
double error_on(const Training<T>& training, Chunks<T>& signals, const Job& job) {
  Tally tally;
  code_and_sum(training, signals, signals.signal_count(), job, &tally);
  return tally.error();
}

template Split<float> split_off(const Signals<float>&, double);
template Split<double> split_off(const Signals<double>&, double);
template double error_on(const Training<float>&, Chunks<float>&, const Job&);
template double error_on(const Training<double>&, Chunks<double>&, const Job&);

}  // namespace atomsmith::learning
