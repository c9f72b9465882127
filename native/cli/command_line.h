#pragma once

#include <variant>
#include <vector>

#include "command.h"
#include "session.h"

namespace atomsmith::cli {

/// Picks the command and hands its flags their words. After --help, --version or bad usage, which
/// it prints, it gives the exit status instead.
std::variant<Command*, ExitStatus> read_command_line(std::vector<Command>& commands, int count,
                                                     const char* const* words);

}  // namespace atomsmith::cli
