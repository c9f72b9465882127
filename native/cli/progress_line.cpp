#include "progress_line.h"

#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <cstdlib>
#include <indicators/progress_bar.hpp>
#include <iostream>

namespace atomsmith::cli {
namespace {

namespace option = indicators::option;

constexpr std::chrono::milliseconds kRedrawInterval(100);
constexpr std::size_t kSteps = 100000;
constexpr const char* kEraseToEnd = "\x1b[K";

}  // namespace

ProgressLine::ProgressLine()
    : on_terminal_(isatty(STDERR_FILENO) != 0),
      next_draw_(std::chrono::steady_clock::now() + kRedrawInterval) {
  // The bar adopts the environment's locale, and crashes if that is not installed.
  if (on_terminal_) setenv("LC_ALL", "C", 1);  // NOLINT(*-mt-unsafe): no thread runs yet.
}

ProgressLine::~ProgressLine() { clear(); }

void ProgressLine::show(const Progress& progress) {
  if (!on_terminal_) return;
  if (progress.epoch && progress.error) {
    last_epoch_ = fmt::format("epoch {}, error {:.4g}", *progress.epoch, *progress.error);
  }
  const auto now = std::chrono::steady_clock::now();
  if (now < next_draw_) return;
  next_draw_ = now + kRedrawInterval;

  if (!bar_) {
    bar_ = std::make_unique<indicators::ProgressBar>(
        option::BarWidth{16}, option::MaxProgress{kSteps}, option::ShowPercentage{true},
        option::ShowElapsedTime{true}, option::ShowRemainingTime{true}, option::Stream{std::cerr});
  }
  bar_->set_option(option::PrefixText{progress.stage + " "});
  bar_->set_option(option::PostfixText{last_epoch_ + kEraseToEnd});
  // A full bar would end its line, and could not be taken away.
  bar_->set_progress(std::min(static_cast<std::size_t>(progress.fraction * kSteps), kSteps - 1));
}

void ProgressLine::clear() {
  if (bar_) std::cerr << '\r' << kEraseToEnd;
  bar_.reset();
}

}  // namespace atomsmith::cli
