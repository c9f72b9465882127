#pragma once

#include <functional>
#include <memory>
#include <string>
#include <utility>
#include <vector>

#include "flags.h"

namespace atomsmith::cli {

struct Report;
class Session;

struct Command {
  std::string name;  ///< "experiment blocks" is a subcommand of "experiment".
  std::string summary;
  std::string details;  ///< Ends the help, with the examples.
  Flags flags;
  std::function<Report(Session&)> run;
};

/// Gives a command the flags that `arguments` describes, and makes it call their `run`.
template <class Arguments>
Command make_command(Command command, Arguments arguments) {
  const auto shared = std::make_shared<Arguments>(std::move(arguments));
  shared->describe(command.flags);
  command.run = [shared](Session& session) { return shared->run(session); };
  return command;
}

Command encode_command();
Command reconstruct_command();
Command learn_command();
Command blocks_command();
Command impute_command();
Command denoise_command();
Command inpaint_command();
Command recovery_experiment();
Command blocks_experiment();
Command denoising_experiment();

}  // namespace atomsmith::cli
