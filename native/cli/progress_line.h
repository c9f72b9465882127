#pragma once

#include <chrono>
#include <memory>
#include <string>

#include "atomsmith/execution.h"

namespace indicators {
class ProgressBar;
}

namespace atomsmith::cli {

/// A bar on standard error, if that is a terminal and the work lasts long enough to see it.
class ProgressLine {
 public:
  ProgressLine();
  ~ProgressLine();

  void show(const Progress& progress);

  /// Takes the bar off the screen. The next `show` starts a new one.
  void clear();

 private:
  bool on_terminal_;
  std::unique_ptr<indicators::ProgressBar> bar_;
  std::chrono::steady_clock::time_point next_draw_;
  std::string last_epoch_;
};

}  // namespace atomsmith::cli
