#pragma once

// JavaScript values to C++ and back. Reading checks everything and names what it refuses. Writing
// copies, so no result points into the module's memory.

#include <emscripten/val.h>

#include <concepts>
#include <cstdint>
#include <initializer_list>
#include <limits>
#include <optional>
#include <span>
#include <string>
#include <variant>
#include <vector>

#include "atomsmith/codes.h"
#include "atomsmith/describe.h"
#include "atomsmith/image.h"

namespace atomsmith::js {

using emscripten::val;

template <class T, template <class...> class Template>
inline constexpr bool kIsA = false;
template <template <class...> class Template, class... Arguments>
inline constexpr bool kIsA<Template<Arguments...>, Template> = true;

template <class T>
concept IsMatrix = std::same_as<T, Matrix<typename T::Scalar>>;

using AnyImage =
    std::variant<Image<std::uint8_t>, Image<std::uint16_t>, Image<float>, Image<double>>;

/// A value that the caller gave, with the name that an error should call it by.
class Input {
 public:
  Input(val value, std::string name) : value_(std::move(value)), name_(std::move(name)) {}

  [[nodiscard]] bool absent() const { return value_.isUndefined() || value_.isNull(); }
  [[nodiscard]] bool has(const char* key) const { return !absent() && !(*this)[key].absent(); }
  [[nodiscard]] Input operator[](const char* key) const;

  /// Whether this is a Float32Array. Any other numbers are computed on as doubles.
  [[nodiscard]] bool is_float() const { return array_type() == "Float32Array"; }

  /// Throws InvalidArgument: "<name> must be <expected>, but is <value>".
  void expect(bool holds, std::string_view expected) const;

  /// Throws InvalidArgument: "<name> <problem>".
  [[noreturn]] void refuse(const std::string& problem) const;

  template <class T>
  [[nodiscard]] T as() const;

  /// An object `{ data, rows, cols }`, whose rows become columns.
  template <class T>
  [[nodiscard]] Matrix<T> matrix() const;

  /// Bytes for each entry of a `length` × `count` matrix, bare or as a matrix.
  [[nodiscard]] Mask mask(Index length, Index count) const;

  [[nodiscard]] std::vector<std::uint8_t> bytes() const;

  template <class T>
  [[nodiscard]] Codes<T> codes() const;

  /// A picture with its samples converted to T.
  template <Sample T>
  [[nodiscard]] Image<T> image() const;

  /// A picture with the sample type of its array.
  [[nodiscard]] AnyImage any_image() const;

 private:
  [[nodiscard]] std::string array_type() const;
  [[nodiscard]] double integer(double low, double high) const;
  [[nodiscard]] std::vector<Input> elements() const;

  /// The length of a typed array.
  [[nodiscard]] double size() const;
  void expect_size(std::initializer_list<double> shape) const;

  /// A typed array's values, converted to T.
  template <class T>
  [[nodiscard]] std::vector<T> numbers() const;

  val value_;
  std::string name_;
};

template <class T>
T Input::as() const {
  if constexpr (std::same_as<T, bool>) {
    expect(value_.isTrue() || value_.isFalse(), "true or false");
    return value_.isTrue();
  } else if constexpr (std::integral<T>) {
    return static_cast<T>(integer(std::numeric_limits<T>::min(), std::numeric_limits<T>::max()));
  } else if constexpr (std::same_as<T, double>) {
    expect(value_.isNumber(), "a number");
    return value_.as<double>();
  } else if constexpr (std::same_as<T, std::string>) {
    expect(value_.isString(), "a string");
    return value_.as<std::string>();
  } else if constexpr (Named<T>) {
    return from_name<T>(as<std::string>(), name_);
  } else if constexpr (kIsA<T, std::optional>) {
    return absent() ? T() : T(as<typename T::value_type>());
  } else if constexpr (kIsA<T, std::vector>) {
    T values;
    for (const Input& element : elements()) values.push_back(element.as<typename T::value_type>());
    return values;
  } else if constexpr (IsMatrix<T>) {
    return matrix<typename T::Scalar>();
  } else {
    T described;
    described.describe([&]<class Field>(const char* name, Field& field, const char* /*help*/) {
      field = (*this)[name].template as<Field>();
    });
    return described;
  }
}

template <class T>
val typed_array(std::span<const T> values) {
  return val(emscripten::typed_memory_view(values.size(), values.data())).call<val>("slice");
}

template <class T>
val to_js(const Codes<T>& codes) {
  val object = val::object();
  object.set("indptr", typed_array<std::int32_t>(codes.indptr));
  object.set("indices", typed_array<std::int32_t>(codes.indices));
  object.set("values", typed_array<T>(codes.values));
  object.set("unmet", typed_array<std::int32_t>(codes.unmet));
  object.set("rows", codes.count());
  object.set("cols", codes.atoms);
  return object;
}

template <Sample T>
val to_js(const Image<T>& image) {
  val object = val::object();
  object.set("data", typed_array<T>(image.data));
  object.set("width", image.width);
  object.set("height", image.height);
  object.set("channels", image.channels);
  return object;
}

template <class T>
val to_js(const T& value) {
  if constexpr (Named<T>) {
    return val(name_of(value));
  } else if constexpr (kIsA<T, std::optional>) {
    return value ? to_js(*value) : val::undefined();
  } else if constexpr (kIsA<T, std::vector>) {
    val array = val::array();
    for (const auto& element : value) array.call<void>("push", to_js(element));
    return array;
  } else if constexpr (IsMatrix<T>) {
    val object = val::object();
    object.set("data", typed_array(std::span(value.data(), value.size())));
    object.set("rows", value.cols());
    object.set("cols", value.rows());
    return object;
  } else if constexpr (Described<T>) {
    val object = val::object();
    read_fields(value, [&](const char* name, const auto& field, const char* /*help*/) {
      if (const val converted = to_js(field); !converted.isUndefined()) object.set(name, converted);
    });
    return object;
  } else {
    return val(value);
  }
}

}  // namespace atomsmith::js
