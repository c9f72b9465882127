#include "flags.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <cctype>
#include <iterator>
#include <set>

#include "files/file.h"

namespace atomsmith::cli {
namespace {

bool is_capital(unsigned char letter) { return std::isupper(letter) != 0; }
bool is_letter(unsigned char letter) { return std::isalpha(letter) != 0; }
char to_lower(unsigned char letter) { return static_cast<char>(std::tolower(letter)); }

}  // namespace

bool Flag::positional() const { return is_capital(field.front()); }

std::string Flag::name() const {
  if (positional()) return field;
  std::string name = "--";
  for (const char letter : field) {
    if (is_capital(letter)) name += '-';
    name += to_lower(letter);
  }
  return name;
}

void Flags::add(Flag flag) {
  const auto twin = std::ranges::find(flags_, flag.field, &Flag::field);
  if (twin == flags_.end()) {
    flags_.push_back(std::move(flag));
    return;
  }
  twin->setters.push_back(std::move(flag.setters.front()));
  if (twin->default_text != flag.default_text) twin->default_text += " and " + flag.default_text;
}

const Flag* Flags::find(std::string_view field) const {
  const auto flag = std::ranges::find_if(flags_, [&](const Flag& candidate) {
    return std::ranges::equal(candidate.field, field, {}, to_lower, to_lower);
  });
  return flag == flags_.end() ? nullptr : &*flag;
}

void Flags::apply() const {
  // Switches say how to report a failure, and bad usage should be found before a file is read.
  for (const Role role : {Role::kSwitch, Role::kValue, Role::kOutput, Role::kInput}) {
    for (const Flag& flag : flags_) {
      if (flag.role != role || !flag.given()) continue;
      for (const auto& set : flag.setters) set(flag.words);
    }
  }
}

std::vector<Path> Flags::paths(Role role) const {
  std::vector<Path> paths;
  for (const Flag& flag : flags_) {
    if (flag.role == role) paths.insert(paths.end(), flag.words.begin(), flag.words.end());
  }
  return paths;
}

void Flags::check_distinct_outputs(std::vector<Path> more) const {
  std::ranges::copy(paths(Role::kOutput), std::back_inserter(more));
  std::set<Identity> inputs;
  for (const Path& input : paths(Role::kInput)) inputs.insert(identity_of(input));
  std::set<Identity> outputs;
  for (const Path& output : more) {
    const Identity identity = identity_of(output);
    if (inputs.contains(identity)) throw FileError(output, "is an input; write to another file");
    if (!outputs.insert(identity).second) {
      throw UsageError("{} would be written twice", output.string());
    }
  }
}

void Flags::require_extension(std::string_view field, std::vector<std::string> extensions) const {
  const Flag& flag = *find(field);
  const std::string extension = flag.given() ? extension_of(flag.words.front()) : "";
  if (extension.empty() || std::ranges::count(extensions, extension) != 0) return;
  throw UsageError("{} must end in {}, but is {}", flag.name(), fmt::join(extensions, " or "),
                   flag.words.front());
}

std::string Flags::translate(std::string_view text) const {
  std::string translated;
  while (!text.empty()) {
    const auto letters = std::ranges::find_if_not(text, is_letter) - text.begin();
    const std::string_view word = text.substr(0, std::max<std::ptrdiff_t>(letters, 1));
    const auto flag = std::ranges::find(flags_, word, &Flag::field);
    const bool camel_case = flag != flags_.end() && std::ranges::any_of(word, is_capital);
    translated += camel_case ? flag->name() : word;
    text.remove_prefix(word.size());
  }
  return translated;
}

}  // namespace atomsmith::cli
