#pragma once

// For each type of field: `declare` fills in its flag, and `parse` makes a value of its words.

#include <fmt/ranges.h>

#include <charconv>
#include <concepts>
#include <limits>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "atomsmith/describe.h"
#include "atomsmith/error.h"
#include "files/arrays.h"
#include "flags.h"

namespace atomsmith::cli {

using Words = std::span<const std::string>;

template <>
struct Syntax<bool> {
  static void declare(Flag& flag, bool /*value*/) { flag.role = Role::kSwitch; }
  static bool parse(Words /*words*/, const char* /*field*/) { return true; }
};

template <>
struct Syntax<std::string> {
  static void declare(Flag& flag, const std::string& value) {
    flag.placeholder = "NAME";
    flag.default_text = value;
  }
  static std::string parse(Words words, const char* /*field*/) { return words.front(); }
};

template <class T>
  requires std::same_as<T, int> || std::same_as<T, std::uint32_t> || std::same_as<T, double>
struct Syntax<T> {
  static void declare(Flag& flag, T value) {
    flag.placeholder = std::integral<T> ? "N" : "X";
    flag.default_text = fmt::to_string(value);
  }
  static T parse(Words words, const char* field) {
    const std::string& word = words.front();
    T value{};
    const auto [end, error] = std::from_chars(word.data(), word.data() + word.size(), value);
    if (error == std::errc() && end == word.data() + word.size()) return value;
    const std::string rule =
        std::integral<T> ? fmt::format("a whole number from 0 to {}", std::numeric_limits<T>::max())
                         : "a number, such as 0.5 or 1e-3";
    throw InvalidArgument(field, fmt::format("must be {}, but is '{}'", rule, word));
  }
};

template <Named T>
struct Syntax<T> {
  static void declare(Flag& flag, T value) {
    flag.placeholder = fmt::format("{}", fmt::join(names_of(value), "|"));
    flag.default_text = name_of(value);
  }
  static T parse(Words words, const char* field) { return from_name<T>(words.front(), field); }
};

template <std::derived_from<Path> T>
struct Syntax<T> {
  static void declare(Flag& flag, const T& /*value*/) {
    flag.placeholder = std::same_as<T, Place> ? "PATH" : "FILE";
    if (std::same_as<T, Input>) flag.role = Role::kInput;
    if (std::same_as<T, Output>) flag.role = Role::kOutput;
    flag.required = true;
  }
  static T parse(Words words, const char* field) {
    if (words.front().empty()) throw InvalidArgument(field, "must name a file, but is empty");
    if (words.front() == "-")
      throw InvalidArgument(field, "must name a file, not a standard stream");
    return {words.front()};
  }
};

template <>
struct Syntax<Matrix<double>> {
  static void declare(Flag& flag, const Matrix<double>& /*value*/) {
    Syntax<Input>::declare(flag, {});
  }
  static Matrix<double> parse(Words words, const char* field) {
    return load_dictionary<double>(Syntax<Input>::parse(words, field));
  }
};

/// A list of integers is a block structure, which is as long as a dictionary.
template <>
struct Syntax<std::vector<int>> {
  static void declare(Flag& flag, const std::vector<int>& /*value*/) {
    Syntax<Input>::declare(flag, {});
    flag.required = false;
  }
  static std::vector<int> parse(Words words, const char* field) {
    return load_blocks(Syntax<Input>::parse(words, field));
  }
};

template <class T>
struct Syntax<std::vector<T>> {
  static void declare(Flag& flag, const std::vector<T>& values) {
    Syntax<T>::declare(flag, {});
    std::vector<std::string> texts;
    for (const T& value : values) {
      Syntax<T>::declare(flag, value);
      texts.push_back(flag.default_text);
    }
    flag.default_text = fmt::format("{}", fmt::join(texts, ","));
    flag.many = true;
  }
  static std::vector<T> parse(Words words, const char* field) {
    std::vector<T> values;
    for (const std::string& word : words) values.push_back(Syntax<T>::parse({&word, 1}, field));
    return values;
  }
};

template <class T>
struct Syntax<std::optional<T>> {
  static void declare(Flag& flag, const std::optional<T>& value) {
    Syntax<T>::declare(flag, value.value_or(T{}));
    if (!value) flag.default_text.clear();
    flag.required = false;
  }
  static std::optional<T> parse(Words words, const char* field) {
    return Syntax<T>::parse(words, field);
  }
};

}  // namespace atomsmith::cli
