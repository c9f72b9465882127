#pragma once

// Described structs as bytes. Each field is stored under its name, so one that is added later reads
// as its default from older bytes.

#include <algorithm>
#include <bit>
#include <cstdint>
#include <cstring>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "atomsmith/describe.h"
#include "atomsmith/error.h"
#include "atomsmith/matrix.h"

namespace atomsmith::inline base {

static_assert(std::endian::native == std::endian::little, "Archives are little-endian.");

template <class T>
concept Number = std::is_arithmetic_v<T>;

class ArchiveWriter {
 public:
  [[nodiscard]] std::vector<std::uint8_t>& bytes() { return bytes_; }

  void raw(const void* data, std::size_t size) {
    const auto* first = static_cast<const std::uint8_t*>(data);
    bytes_.insert(bytes_.end(), first, first + size);
  }

  void write(Number auto value) { raw(&value, sizeof value); }
  void write(Named auto value) { write(std::string(name_of(value))); }
  void write(const std::string& text) {
    count(text.size());
    raw(text.data(), text.size());
  }
  template <class T>
  void write(const std::optional<T>& value) {
    write(value.has_value());
    if (value) write(*value);
  }
  template <class T>
  void write(const std::vector<T>& values) {
    count(values.size());
    for (const T& value : values) write(value);
  }
  template <class T>
  void write(const Matrix<T>& values) {
    count(values.rows());
    count(values.cols());
    raw(values.data(), values.size() * sizeof(T));
  }
  void write(const Described auto& described) {
    read_fields(described, [&](const char* name, const auto& value, const char*) {
      write(std::string(name));
      write(value);
    });
    write(std::string());
  }

 private:
  void count(std::size_t size) { write(static_cast<std::uint32_t>(size)); }

  std::vector<std::uint8_t> bytes_;
};

/// Throws FormatError where the bytes do not fit. It allocates in proportion to what it has read.
class ArchiveReader {
 public:
  explicit ArchiveReader(std::span<const std::uint8_t> bytes) : bytes_(bytes) {}

  [[nodiscard]] bool at_end() const { return bytes_.empty(); }

  template <class T>
  T next() {
    T value{};
    read(value);
    return value;
  }

  void read(Number auto& value) { std::memcpy(&value, take(1, sizeof value).data(), sizeof value); }
  void read(bool& value) { value = next<std::uint8_t>() != 0; }
  template <Named T>
  void read(T& value) {
    value = from_name<T>(next<std::string>(), "a stored choice");
  }
  void read(std::string& text) {
    const auto letters = take(next<std::uint32_t>(), 1);
    text.assign(letters.begin(), letters.end());
  }
  template <class T>
  void read(std::optional<T>& value) {
    value.reset();
    if (next<bool>()) value = next<T>();
  }
  template <class T>
  void read(std::vector<T>& values) {
    values.clear();
    for (auto left = next<std::uint32_t>(); left > 0; --left) values.push_back(next<T>());
  }
  template <class T>
  void read(Matrix<T>& values) {
    const std::uint64_t rows = next<std::uint32_t>();
    const std::uint64_t cols = next<std::uint32_t>();
    if (std::max(rows, cols) >> 31 != 0) throw FormatError("a matrix is too large");
    const auto data = take(rows * cols, sizeof(T));
    values.resize(static_cast<Index>(rows), static_cast<Index>(cols));
    std::ranges::copy(data, reinterpret_cast<std::uint8_t*>(values.data()));
  }
  void read(Described auto& described) {
    for (auto name = next<std::string>(); !name.empty(); name = next<std::string>()) {
      bool known = false;
      described.describe([&](const char* field, auto& value, const char*) {
        if (name != field) return;
        read(value);
        known = true;
      });
      if (!known) throw FormatError("it has a field that this release does not know");
    }
  }

 private:
  std::span<const std::uint8_t> take(std::uint64_t count, std::size_t size) {
    if (count > bytes_.size() / size) throw FormatError("it ends too early");
    const auto taken = bytes_.first(count * size);
    bytes_ = bytes_.subspan(taken.size());
    return taken;
  }

  std::span<const std::uint8_t> bytes_;
};

}  // namespace atomsmith::inline base
