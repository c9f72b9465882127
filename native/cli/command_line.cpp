#include "command_line.h"

#include <CLI/CLI.hpp>
#include <algorithm>
#include <string>

namespace atomsmith::cli {
namespace {

constexpr const char* kExamples = R"(Examples:
  atomsmith denoise noisy.png -o clean.png
  atomsmith learn X.npy -o D.npy --atoms 256 --sparsity 5
  atomsmith encode X.npy --dictionary D.npy -o W.mtx --sparsity 5
  atomsmith experiment recovery

Arrays hold one signal, atom or code in each row. Each command has a --help of its own.
Exit status: 0 done, 1 bad input or failure, 2 bad usage.)";

void add_flag(CLI::App& app, Flag& flag, const Flags& flags) {
  const std::string names = flag.field == "output" ? "-o,--output" : flag.name();
  std::string help = flags.translate(flag.help);
  if (!flag.default_text.empty()) help += fmt::format(" Default: {}.", flag.default_text);
  if (flag.role == Role::kSwitch) {
    app.add_flag_callback(names, [&flag] { flag.words = {"true"}; }, help);
    return;
  }
  const auto keep = [&flag](const std::vector<std::string>& words) {
    flag.words = words;
    return true;
  };
  CLI::Option* const option = app.add_option(names, keep, help)->required(flag.required);
  if (flag.many) option->expected(1, -1)->allow_extra_args();
  if (flag.many && !flag.positional()) option->delimiter(',');
  if (!flag.positional()) {
    option->option_text(flag.placeholder + (flag.many ? ",..." : "") +
                        (flag.required ? " (required)" : ""));
  }
}

}  // namespace

std::variant<Command*, ExitStatus> read_command_line(std::vector<Command>& commands, int count,
                                                     const char* const* words) {
  CLI::App app("Dictionary learning, sparse coding and image denoising.", "atomsmith");
  app.get_formatter()->enable_footer_formatting(false);
  app.set_version_flag("--version", ATOMSMITH_VERSION);
  app.footer(kExamples)->require_subcommand(0, 1);
  app.failure_message([](const CLI::App*, const CLI::Error& error) {
    const std::string problem = printable(error.what());
    const char* const name = problem.starts_with("atomsmith: ") ? "" : "atomsmith: ";
    return fmt::format("{}{}\nSee --help.\n", name, problem);
  });

  Command* chosen = nullptr;
  CLI::App* experiments = nullptr;
  for (Command& command : commands) {
    const std::size_t space = command.name.find(' ');
    if (space != std::string::npos && experiments == nullptr) {
      experiments = app.add_subcommand(command.name.substr(0, space), "Rerun the papers' results.");
    }
    CLI::App* const parent = space == std::string::npos ? &app : experiments;
    CLI::App* const subcommand = parent->add_subcommand(command.name.substr(space + 1))
                                     ->description(command.summary)
                                     ->footer(command.details)
                                     ->callback([&] { chosen = &command; });
    for (Flag& flag : command.flags.all()) add_flag(*subcommand, flag, command.flags);
  }

  try {
    app.parse(count, words);
  } catch (const CLI::ParseError& error) {
    return app.exit(error) == 0 ? ExitStatus::kDone : ExitStatus::kUsage;
  }
  if (chosen != nullptr) return chosen;
  std::cerr << app.help();
  return ExitStatus::kUsage;
}

}  // namespace atomsmith::cli
