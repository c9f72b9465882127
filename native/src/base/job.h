#pragma once

#include <cstddef>
#include <functional>
#include <optional>

#include "atomsmith/execution.h"

namespace atomsmith::inline base {

/// A stretch of a call's work: the threads that it may use, and its share of the progress.
/// It refers to the call's Execution, which must outlive it.
class Job {
 public:
  /// One thread, and no progress.
  Job() = default;
  Job(const Execution& execution, const char* stage);

  [[nodiscard]] int threads() const { return threads_; }

  /// The stretch between two fractions of this one.
  [[nodiscard]] Job part(double from, double to, const char* stage = nullptr) const;

  /// One of `count` equal stretches.
  [[nodiscard]] Job nth_part(std::ptrdiff_t index, std::ptrdiff_t count) const {
    const auto share = [&](std::ptrdiff_t i) {
      return static_cast<double>(i) / static_cast<double>(count);
    };
    return part(share(index), share(index + 1));
  }

  /// For brief work, which can be cancelled but leaves the progress standing at that fraction.
  [[nodiscard]] Job at(double fraction) const { return part(fraction, fraction); }
  [[nodiscard]] Job at_start() const { return at(0); }
  [[nodiscard]] Job at_end() const { return at(1); }

  /// The same stretch on one thread, for work too small to share.
  [[nodiscard]] Job alone() const;

  /// This stretch as an Execution, to call the public API with.
  [[nodiscard]] Execution execution() const;

  /// Tells the caller how much of this stretch is done. Throws Cancelled if it says to stop.
  void report(double fraction, std::optional<int> epoch = {},
              std::optional<double> error = {}) const;

  /// Passes a sentence on to the user, at the start of this stretch.
  void notify(const std::string& notice) const;

  /// Runs `task(index, worker)` for each index in [0, count), and reports as they finish. Tasks
  /// that run at the same time have different workers, in [0, threads()); worker 0 is the calling
  /// thread. For the same bits at any thread count, `count` must not depend on it.
  void for_each(std::ptrdiff_t count,
                const std::function<void(std::ptrdiff_t index, int worker)>& task) const;

  /// For a long task of `for_each` to call now and then. Throws if the loop was cancelled or
  /// failed.
  void poll(int worker, double fraction) const;

 private:
  const Execution* execution_ = nullptr;
  const char* stage_ = "";
  int threads_ = 1;
  double from_ = 0;
  double to_ = 1;
};

}  // namespace atomsmith::inline base
