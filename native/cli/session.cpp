#include "session.h"

#include <algorithm>
#include <cctype>
#include <cstdio>
#include <new>

#include "atomsmith/error.h"
#include "interrupt.h"

namespace atomsmith::cli {

Session::Session(const Flags& flags, Execution& execution)
    : flags_(&flags), execution_(&execution) {
  execution.on_progress = [this](Progress progress) {
    progress.fraction = (part_ + progress.fraction) / parts_;
    if (progress.notice) remark(flags_->translate(*progress.notice));
    progress_.show(progress);
    return !interrupted();
  };
}

void Session::report(const Progress& progress) {
  if (!execution_->on_progress(progress)) throw Cancelled();
}

void Session::start_part(std::size_t index, std::size_t count) {
  part_ = static_cast<double>(index);
  parts_ = static_cast<double>(count);
}

void Session::remark(std::string_view text) {
  progress_.clear();
  std::fputs(fmt::format("atomsmith: {}\n", printable(text)).c_str(), stderr);
}

Failure Session::explain_exception(const Path& subject) const {
  const std::string prefix = subject.empty() ? "" : subject.string() + ": ";
  try {
    throw;
  } catch (const InvalidArgument& error) {
    const Flag* const flag = flags_->find(error.argument());
    const std::string problem = flags_->translate(error.problem());
    if (flag == nullptr) return {ExitStatus::kFailure, prefix + error.argument() + " " + problem};
    if (flag->role != Role::kInput || !flag->given() || flag->words.front().empty()) {
      return {ExitStatus::kUsage, flag->name() + " " + problem};
    }
    const std::string name = flag->positional() ? error.argument() : flag->name();
    return {ExitStatus::kFailure, fmt::format("{}: {} {}", flag->words.front(), name, problem)};
  } catch (const UsageError& error) {
    return {ExitStatus::kUsage, error.what()};
  } catch (const Cancelled&) {
    return {ExitStatus::kFailure, "interrupted"};
  } catch (const std::bad_alloc&) {
    return {ExitStatus::kFailure, prefix + "out of memory"};
  } catch (const std::exception& error) {
    return {ExitStatus::kFailure, error.what()};
  }
}

std::string printable(std::string_view text) {
  std::string safe(text);
  std::ranges::replace_if(safe, [](unsigned char c) { return std::iscntrl(c) != 0; }, '?');
  return safe;
}

}  // namespace atomsmith::cli
