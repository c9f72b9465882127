#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "atomsmith/execution.h"
#include "flags.h"
#include "progress_line.h"
#include "stopwatch.h"

namespace atomsmith::cli {

enum class ExitStatus : std::uint8_t { kDone, kFailure, kUsage };

struct Failure {
  ExitStatus status;
  std::string message;
};

/// What every command has at hand while it runs.
class Session {
 public:
  /// `execution` holds the thread count. The session adds the progress bar and Ctrl-C to it.
  Session(const Flags& flags, Execution& execution);

  [[nodiscard]] const Flags& flags() const { return *flags_; }
  [[nodiscard]] Stopwatch& stopwatch() { return stopwatch_; }

  /// Times `work(execution)`.
  auto compute(auto&& work) {
    return stopwatch_.running([&] { return work(*execution_); });
  }

  /// Shows progress that is made outside the library. Throws Cancelled after Ctrl-C.
  void report(const Progress& progress);

  /// Says that the calls to come are part `index` of `count` equal ones.
  void start_part(std::size_t index, std::size_t count);

  /// A line on standard error.
  void remark(std::string_view text);

  /// The exception being handled, in the command line's terms. `subject` is the file at fault if
  /// no flag is.
  [[nodiscard]] Failure explain_exception(const Path& subject = {}) const;

  void finish() { progress_.clear(); }

 private:
  const Flags* flags_;
  const Execution* execution_;
  Stopwatch stopwatch_;
  ProgressLine progress_;
  double part_ = 0;
  double parts_ = 1;
};

/// The text without control characters, which a file or its name could aim at the terminal.
std::string printable(std::string_view text);

}  // namespace atomsmith::cli
