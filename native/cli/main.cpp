#include <cstdio>
#include <string>
#include <vector>

#include "command_line.h"
#include "files/file.h"
#include "heap.h"
#include "interrupt.h"
#include "report.h"
#include "syntax.h"

namespace atomsmith::cli {
namespace {

/// What every command takes.
struct CommonOptions {
  std::uint32_t seed = 0;
  Execution execution;
  bool json = false;

  void describe(auto&& field) {
    field("seed", seed, "Has no effect, since this command makes no random choice.");
    execution.describe(field);
    field("json", json, "Print one JSON object, with the computation's time as seconds.");
  }
};

ExitStatus run(const Command& command, CommonOptions& common) {
  Session session(command.flags, common.execution);
  Report report;
  ExitStatus status = ExitStatus::kDone;
  try {
    command.flags.apply();
    command.flags.check_distinct_outputs();
    for (const Path& output : command.flags.paths(Role::kOutput)) check_writable(output);
    report = command.run(session);
    if (report.failed) status = ExitStatus::kFailure;
  } catch (const std::exception&) {
    const Failure failure = session.explain_exception();
    session.remark(failure.message);
    report.json["error"] = failure.message;
    status = failure.status;
  }
  session.finish();

  report.json["seconds"] = session.stopwatch().seconds();
  // File names need not be UTF-8, but JSON must.
  const std::string text =
      common.json ? report.json.dump(-1, ' ', false, Json::error_handler_t::replace) + "\n"
                  : report.text;
  if (std::fputs(text.c_str(), stdout) < 0 || std::fflush(stdout) != 0) {
    session.remark("standard output cannot be written");
    return ExitStatus::kFailure;
  }
  return status;
}

ExitStatus run(int count, const char* const* words) {
  std::vector commands{encode_command(),      reconstruct_command(), learn_command(),
                       blocks_command(),      impute_command(),      denoise_command(),
                       inpaint_command(),     recovery_experiment(), blocks_experiment(),
                       denoising_experiment()};
  CommonOptions common;
  for (Command& command : commands) common.describe(command.flags);

  const auto chosen = read_command_line(commands, count, words);
  if (const auto* const status = std::get_if<ExitStatus>(&chosen)) return *status;
  prepare_heap();
  defer_interrupts();
  const ExitStatus status = run(*std::get<Command*>(chosen), common);
  raise_deferred_interrupt();
  return status;
}

}  // namespace
}  // namespace atomsmith::cli

int main(int argc, char** argv) { return static_cast<int>(atomsmith::cli::run(argc, argv)); }
