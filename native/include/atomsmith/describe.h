#pragma once

// Options and reports describe their own fields:
//
//   void describe(auto&& field) { field("maxResidual", max_residual, "What it means."); }
//
// The command's flags, the JavaScript options with their types, JSON output and checkpoints are
// all derived from that. A field is a bool, int, std::uint32_t, double, std::string, named
// enumeration, Matrix or described struct, or a std::optional or std::vector of one.

#include <cstddef>
#include <span>
#include <string_view>
#include <type_traits>

namespace atomsmith {

template <class T>
concept Described = requires(T& value) { value.describe([](const char*, auto&, const char*) {}); };

/// An enumeration whose `names_of` lists one name for each value, in order.
template <class T>
concept Named = std::is_enum_v<T> && requires(T value) { names_of(value); };

/// Calls `field(name, value, help)` for each field, without changing any.
template <Described T>
void read_fields(const T& described, auto&& field) {
  const_cast<T&>(described).describe(
      [&](const char* name, const auto& value, const char* help) { field(name, value, help); });
}

/// The position of `name` in `names`. Throws InvalidArgument for `argument` if it is not there.
std::size_t find_name(std::span<const char* const> names, std::string_view name,
                      std::string_view argument);

template <Named T>
const char* name_of(T value) {
  return names_of(value).at(static_cast<std::size_t>(value));
}

template <Named T>
T from_name(std::string_view name, std::string_view argument) {
  return static_cast<T>(find_name(names_of(T{}), name, argument));
}

}  // namespace atomsmith
