#pragma once

#include <chrono>

namespace atomsmith::cli {

/// Adds up the wall time of computing, without that of reading and writing files.
class Stopwatch {
 public:
  auto running(auto&& work) {
    const Lap lap(total_, 1);
    return work();
  }

  /// For file work that the library calls back for while the stopwatch is running.
  auto paused(auto&& work) {
    const Lap lap(total_, -1);
    return work();
  }

  [[nodiscard]] double seconds() const { return std::chrono::duration<double>(total_).count(); }

 private:
  using Clock = std::chrono::steady_clock;

  class Lap {
   public:
    Lap(Clock::duration& total, int sign) : total_(&total), sign_(sign) {}
    Lap(const Lap&) = delete;
    Lap& operator=(const Lap&) = delete;
    ~Lap() { *total_ += sign_ * (Clock::now() - start_); }

   private:
    Clock::duration* total_;
    int sign_;
    Clock::time_point start_ = Clock::now();
  };

  Clock::duration total_{};
};

}  // namespace atomsmith::cli
