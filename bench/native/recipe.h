#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <variant>
#include <vector>

#include "atomsmith/describe.h"
#include "atomsmith/image.h"
#include "atomsmith/matrix.h"

namespace atomsmith::bench {

/// A job as others can do it on the very same data: a call, its options, and its arrays.
class Recipe {
 public:
  /// Keeps the numbers and names among the options that are not at their defaults.
  template <Described Options>
  void set_call(const char* call, const Options& options) {
    call_ = call;
    const Values defaults = values_of(Options{});
    options_ = values_of(options);
    std::erase_if(options_, [&](const auto& entry) { return std::ranges::count(defaults, entry); });
  }

  /// Arrays of one name make a list, as for a set of pictures. They must outlive the recipe.
  template <class T>
  void add(const char* name, const Matrix<T>& matrix) {
    add(name, std::span(matrix.data(), matrix.size()), {matrix.cols(), matrix.rows()});
  }
  template <Sample T>
  void add(const char* name, const Image<T>& image) {
    add(name, std::span(image.data), {image.height, image.width, image.channels});
  }

  /// Writes recipe.json, and a file of raw values for each array.
  void write(const std::string& folder, const std::vector<std::string>& runners) const;

 private:
  using Values = std::vector<std::pair<std::string, std::variant<double, std::string>>>;

  struct Array {
    std::string name;
    const char* type;
    std::vector<Index> shape;
    std::span<const std::byte> bytes;
  };

  template <class T>
  void add(const char* name, std::span<const T> values, const std::vector<Index>& shape) {
    const char* type = sizeof(T) == 1 ? "uint8" : sizeof(T) == 4 ? "float32" : "float64";
    arrays_.push_back({name, type, shape, std::as_bytes(values)});
  }

  template <class T>
  static void append(Values& values, const char* name, const T& value) {
    if constexpr (Named<T>) {
      values.emplace_back(name, name_of(value));
    } else if constexpr (std::same_as<T, std::string>) {
      values.emplace_back(name, value);
    } else if constexpr (std::is_arithmetic_v<T>) {
      values.emplace_back(name, static_cast<double>(value));
    } else if constexpr (requires { value.has_value(); }) {
      if (value) append(values, name, *value);
    }
  }

  static Values values_of(const Described auto& options) {
    Values values;
    read_fields(options, [&](const char* name, const auto& value, const char*) {
      append(values, name, value);
    });
    return values;
  }

  std::string call_;
  Values options_;
  std::vector<Array> arrays_;
};

}  // namespace atomsmith::bench
