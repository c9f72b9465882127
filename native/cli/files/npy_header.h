#pragma once

// The header of NumPy's .npy format, versions 1 to 3: a magic string, a version, a length, and a
// Python dictionary such as {'descr': '<f4', 'fortran_order': False, 'shape': (100, 64), }.

#include <cstdint>
#include <istream>
#include <string>
#include <vector>

#include "errors.h"
#include "files/numbers.h"

namespace atomsmith::cli {

using Shape = std::vector<std::int64_t>;

/// As Python prints it: "(100, 64)".
std::string shape_text(const Shape& shape);

struct NpyHeader {
  NumberType type;
  Shape shape;
  bool swapped = false;  ///< Whether the byte order differs from this machine's.
  bool fortran_order = false;
  std::int64_t data_offset = 0;
};

/// Throws FileError unless the stream holds a whole array of real numbers, of the declared shape.
NpyHeader read_npy_header(std::istream& stream, const Path& path);

/// The header of an array in C order and this machine's byte order.
std::string format_npy_header(NumberType type, const Shape& shape);

}  // namespace atomsmith::cli
