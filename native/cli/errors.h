#pragma once

#include <fmt/format.h>

#include <filesystem>
#include <stdexcept>
#include <utility>

namespace atomsmith::cli {

using Path = std::filesystem::path;

/// The command line is at fault, whatever the files hold. Exit status 2.
class UsageError : public std::runtime_error {
 public:
  template <class... Values>
  explicit UsageError(fmt::format_string<Values...> message, Values&&... values)
      : std::runtime_error(fmt::format(message, std::forward<Values>(values)...)) {}
};

/// A file cannot be read or written. The problem follows its name as one sentence. Exit status 1.
class FileError : public std::runtime_error {
 public:
  template <class... Values>
  FileError(const Path& path, fmt::format_string<Values...> problem, Values&&... values)
      : std::runtime_error(path.string() + " " +
                           fmt::format(problem, std::forward<Values>(values)...)) {}
};

}  // namespace atomsmith::cli
