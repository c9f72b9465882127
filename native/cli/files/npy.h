#pragma once

#include <cstdint>
#include <fstream>
#include <span>

#include "files/file.h"
#include "files/npy_header.h"

namespace atomsmith::cli {

/// Reads any rows of a .npy file in C order, whatever its type, byte order and memory order.
/// A row is all that shares a first index; an array of fewer than two axes is one row.
class NpyReader {
 public:
  explicit NpyReader(Path path);

  [[nodiscard]] const Path& path() const { return path_; }
  [[nodiscard]] NumberType type() const { return header_.type; }
  [[nodiscard]] const Shape& shape() const { return header_.shape; }
  [[nodiscard]] std::int64_t rows() const { return shape().size() < 2 ? 1 : shape().front(); }
  [[nodiscard]] std::int64_t columns() const { return columns_; }

  /// Writes rows [first, first + count) to `out` as float or double, or as std::uint8_t with 1 for
  /// every value that is not zero.
  template <class T>
  void read_rows(std::int64_t first, std::int64_t count, T* out);

  /// Every value, in the file's own type.
  Numbers read_all();

 private:
  template <class Stored, class T, class Convert>
  void read_converted(std::int64_t first, std::int64_t count, T* out, Convert convert);

  template <class Stored>
  void read_run(std::int64_t position, std::span<Stored> out);

  /// Where a column of the C order lies among those of the Fortran order.
  [[nodiscard]] std::int64_t fortran_column(std::int64_t column) const;

  Path path_;
  std::ifstream stream_;
  NpyHeader header_;
  std::int64_t columns_ = 1;
};

/// Starts a .npy file. The values follow in C order.
void write_npy_header(OutputFile& file, NumberType type, const Shape& shape);

template <class T>
void write_npy(OutputFile& file, std::span<const T> values, const Shape& shape) {
  write_npy_header(file, kTypeOf<T>, shape);
  file.write(values);
}

}  // namespace atomsmith::cli
