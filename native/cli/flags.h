#pragma once

// A command describes its arguments as the library's options describe theirs (describe.h), and
// each field becomes a flag: maxResidual is --max-residual, and a name in capitals is positional.

#include <cstdint>
#include <functional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "errors.h"

namespace atomsmith::cli {

/// A file to read, and one to write. Either is required unless it is a std::optional.
struct Input : Path {};
struct Output : Path {};

/// A folder, or a file that the command checks by itself.
struct Place : Path {};

enum class Role : std::uint8_t { kValue, kSwitch, kInput, kOutput };

struct Flag {
  std::string field;
  std::string help;
  std::string placeholder;
  std::string default_text;
  Role role = Role::kValue;
  bool required = false;
  bool many = false;

  /// Each stores the words in one field. Option sets may share a flag.
  std::vector<std::function<void(const std::vector<std::string>&)>> setters;

  /// What the command line gave.
  std::vector<std::string> words;

  [[nodiscard]] bool positional() const;
  [[nodiscard]] bool given() const { return !words.empty(); }

  /// As it is typed.
  [[nodiscard]] std::string name() const;
};

/// How a field of type T looks on the command line. See syntax.h.
template <class T>
struct Syntax;

class Flags {
 public:
  /// Adds a flag for a field, which must outlive it.
  template <class T>
  void operator()(const char* field, T& value, const char* help) {
    Flag flag{.field = field, .help = help};
    Syntax<T>::declare(flag, value);
    flag.setters.emplace_back([field, &value](const std::vector<std::string>& words) {
      value = Syntax<T>::parse(words, field);
    });
    add(std::move(flag));
  }

  [[nodiscard]] std::vector<Flag>& all() { return flags_; }
  [[nodiscard]] const std::vector<Flag>& all() const { return flags_; }

  /// The flag for a field or a library argument, if there is one.
  [[nodiscard]] const Flag* find(std::string_view field) const;

  /// Stores what was given in the fields, which loads the files that stand for matrices.
  void apply() const;

  /// Throws if any output, or one of `more`, would overwrite an input or another output.
  void check_distinct_outputs(std::vector<Path> more = {}) const;

  /// The files that were given in this role.
  [[nodiscard]] std::vector<Path> paths(Role role) const;

  /// Throws UsageError if the output flag was given a file with none of these extensions. A name
  /// with no extension, such as /dev/null, passes.
  void require_extension(std::string_view field, std::vector<std::string> extensions) const;

  /// Text from the library, with its camelCase option names turned into flags.
  [[nodiscard]] std::string translate(std::string_view text) const;

 private:
  void add(Flag flag);

  std::vector<Flag> flags_;
};

}  // namespace atomsmith::cli
