#include "values.h"

#include <algorithm>
#include <cmath>
#include <functional>
#include <new>
#include <numeric>

#include "atomsmith/error.h"
#include "atomsmith/text.h"

namespace atomsmith::js {
namespace {

constexpr double kMaxInt = std::numeric_limits<int>::max();

/// The number of values to allocate. Sizes are doubles until here, as they may exceed 32 bits.
template <class T>
std::size_t fitting(double count) {
  if (count * sizeof(T) > kMaxInt) throw std::bad_alloc();
  return static_cast<std::size_t>(count);
}

template <class T>
void copy(const val& source, T* destination, std::size_t count) {
  val(emscripten::typed_memory_view(count, destination)).call<void>("set", source);
}

}  // namespace

Input Input::operator[](const char* key) const {
  expect(!absent(), "an object");
  return {value_[key], name_ + "." + key};
}

std::string Input::array_type() const {
  const val array_buffer = val::global("ArrayBuffer");
  return array_buffer.call<bool>("isView", value_) ? value_["constructor"]["name"].as<std::string>()
                                                   : "";
}

void Input::expect(bool holds, std::string_view expected) const {
  if (holds) return;
  std::string actual;
  if (value_.isString()) {
    actual = text("'", value_.as<std::string>().substr(0, 40), "'");
  } else if (!absent() && value_.typeOf() == val("object")) {
    actual = text("of type ", value_["constructor"]["name"].as<std::string>());
  } else {
    actual = val::global("String")(value_).as<std::string>();
  }
  refuse(text("must be ", expected, ", but is ", actual));
}

void Input::refuse(const std::string& problem) const { throw InvalidArgument(name_, problem); }

double Input::integer(double low, double high) const {
  const double number = value_.isNumber() ? value_.as<double>() : NAN;
  expect(number == std::floor(number), "an integer");
  if (number < low || number > high) expect(false, text("from ", low, " to ", high));
  return number;
}

std::vector<Input> Input::elements() const {
  expect(value_.isArray() || !array_type().empty(), "an array");
  std::vector<Input> elements;
  for (int index = 0, count = value_["length"].as<int>(); index < count; ++index) {
    elements.emplace_back(value_[index], name_ + "[" + std::to_string(index) + "]");
  }
  return elements;
}

double Input::size() const {
  const std::string type = array_type();
  expect(type.ends_with("Array") && !type.starts_with("Big"), "a typed array, like Float32Array");
  return value_["length"].as<double>();
}

void Input::expect_size(std::initializer_list<double> shape) const {
  if (size() == std::reduce(shape.begin(), shape.end(), 1.0, std::multiplies())) return;
  std::string product;
  for (const double extent : shape) product += text(product.empty() ? "" : " × ", extent);
  refuse(text("must hold ", product, " values, but holds ", size()));
}

template <class T>
std::vector<T> Input::numbers() const {
  std::vector<T> numbers(fitting<T>(size()));
  copy(value_, numbers.data(), numbers.size());
  return numbers;
}

std::vector<std::uint8_t> Input::bytes() const {
  expect(array_type().starts_with("Uint8"), "a Uint8Array");
  return numbers<std::uint8_t>();
}

template <class T>
Matrix<T> Input::matrix() const {
  expect(has("data"), "a matrix { data, rows, cols }");
  const Input data = (*this)["data"];
  const double rows = (*this)["rows"].integer(0, kMaxInt);
  const double cols = (*this)["cols"].integer(0, kMaxInt);
  data.expect_size({rows, cols});
  const std::size_t count = fitting<T>(rows * cols);
  Matrix<T> matrix(static_cast<Index>(cols), static_cast<Index>(rows));
  copy(data.value_, matrix.data(), count);
  return matrix;
}

Mask Input::mask(Index length, Index count) const {
  if (has("data")) {
    const int rows = (*this)["rows"].as<int>();
    const int cols = (*this)["cols"].as<int>();
    if (rows != count || cols != length) {
      refuse(
          text("must be ", count, " × ", length, " like the signals, but is ", rows, " × ", cols));
    }
    return (*this)["data"].mask(length, count);
  }
  const std::vector<std::uint8_t> entries = bytes();
  if (std::ssize(entries) != length * count) {
    refuse(
        text("must hold ", count, " × ", length, " values like the signals, but holds ", size()));
  }
  return Mask::Map(entries.data(), length, count);
}

template <class T>
Codes<T> Input::codes() const {
  expect(has("indptr"), "codes { indptr, indices, values, rows, cols }");
  const double ends = (*this)["indptr"].size();
  const double rows = has("rows") ? (*this)["rows"].integer(0, kMaxInt) : ends - 1;
  if (ends != rows + 1) {
    refuse(text("have ", rows, " rows, so need ", rows + 1, " values in indptr, but have ", ends));
  }
  return {.atoms = static_cast<Index>((*this)["cols"].integer(0, kMaxInt)),
          .indptr = (*this)["indptr"].numbers<std::int32_t>(),
          .indices = (*this)["indices"].numbers<std::int32_t>(),
          .values = (*this)["values"].numbers<T>()};
}

template <Sample T>
Image<T> Input::image() const {
  expect(has("data"), "an ImageData or a picture { data, width, height, channels }");
  const Input data = (*this)["data"];
  if constexpr (std::same_as<T, std::uint8_t>) {
    data.expect(data.array_type().starts_with("Uint8"), "a Uint8Array");
  }
  const double width = (*this)["width"].integer(1, kMaxInt);
  const double height = (*this)["height"].integer(1, kMaxInt);
  const double channels = has("channels")
                              ? (*this)["channels"].integer(1, 4)
                              : std::clamp(std::round(data.size() / (width * height)), 1.0, 4.0);
  data.expect_size({width, height, channels});
  if (width * height > kMaxPixels) {
    refuse(text("must have at most ", static_cast<double>(kMaxPixels), " pixels, but is ", width,
                "×", height));
  }
  return {.data = data.numbers<T>(),
          .width = static_cast<int>(width),
          .height = static_cast<int>(height),
          .channels = static_cast<int>(channels)};
}

AnyImage Input::any_image() const {
  if (!has("data")) return image<float>();  // Which says what is missing.
  const Input data = (*this)["data"];
  const std::string type = data.array_type();
  if (type.starts_with("Uint8")) return image<std::uint8_t>();
  if (type == "Uint16Array") return image<std::uint16_t>();
  if (type == "Float32Array") return image<float>();
  data.expect(type == "Float64Array",
              "a Uint8Array, Uint8ClampedArray, Uint16Array, Float32Array or Float64Array");
  return image<double>();
}

template Matrix<float> Input::matrix() const;
template Matrix<double> Input::matrix() const;
template Codes<float> Input::codes() const;
template Codes<double> Input::codes() const;
template Image<std::uint8_t> Input::image() const;
template Image<float> Input::image() const;

}  // namespace atomsmith::js
