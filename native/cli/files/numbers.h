#pragma once

#include <Eigen/Core>
#include <cstdint>
#include <optional>
#include <type_traits>
#include <utility>
#include <variant>
#include <vector>

namespace atomsmith::cli {

template <class... T>
using VectorOfOne = std::variant<std::vector<T>...>;

/// Values of any type that a file can hold. An empty one stands for the type alone.
using Numbers =
    VectorOfOne<std::uint8_t, std::uint16_t, std::uint32_t, std::uint64_t, std::int8_t,
                std::int16_t, std::int32_t, std::int64_t, Eigen::half, float, double, long double>;

/// A type as NumPy and image formats spell it: 'u', 'i' or 'f', and a size in bytes.
struct NumberType {
  char kind = 'u';
  std::size_t size = 1;

  bool operator==(const NumberType&) const = default;
};

template <class T>
inline constexpr NumberType kTypeOf{
    !std::is_integral_v<T> ? 'f' : (std::is_signed_v<T> ? 'i' : 'u'), sizeof(T)};

inline NumberType type_of(const Numbers& numbers) {
  return std::visit([]<class T>(const std::vector<T>&) { return kTypeOf<T>; }, numbers);
}

/// No numbers yet, of the given type, if there is such a type.
template <std::size_t kIndex = 0>
std::optional<Numbers> make_numbers(NumberType type) {
  if constexpr (kIndex == std::variant_size_v<Numbers>) {
    return std::nullopt;
  } else {
    Numbers numbers(std::in_place_index<kIndex>);
    return type_of(numbers) == type ? numbers : make_numbers<kIndex + 1>(type);
  }
}

}  // namespace atomsmith::cli
