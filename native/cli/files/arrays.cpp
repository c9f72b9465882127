#include "files/arrays.h"

#include <cmath>
#include <limits>

namespace atomsmith::cli {

NpyReader open_rows(const Path& path) {
  NpyReader reader(path);
  const std::string shape = shape_text(reader.shape());
  if (reader.shape().empty() || reader.shape().size() > 2) {
    throw FileError(path, "has the shape {}, but needs two axes: a row for each signal or atom",
                    shape);
  }
  if (reader.columns() == 0) throw FileError(path, "has the shape {}: its rows are empty", shape);
  if (reader.columns() > kMaxLength) {
    throw FileError(path, "has the shape {}, but a row may hold at most {} values. {}", shape,
                    kMaxLength, "Transpose it if each column is a signal");
  }
  return reader;
}

std::vector<int> load_blocks(const Path& path) {
  NpyReader reader(path);
  if ((reader.rows() != 1 && reader.columns() != 1) || reader.rows() * reader.columns() == 0 ||
      reader.rows() * reader.columns() > kMaxAtoms) {
    throw FileError(path, "has the shape {}, but needs one block number for each atom",
                    shape_text(reader.shape()));
  }
  const Matrix<double> numbers = load_matrix<double>(reader);
  std::vector<int> blocks;
  for (const double number : numbers.reshaped()) {
    if (number != std::floor(number) || std::abs(number) > std::numeric_limits<int>::max()) {
      throw FileError(path, "holds {} at position {}, which is not a block number", number,
                      blocks.size());
    }
    blocks.push_back(static_cast<int>(number));
  }
  return blocks;
}

void write_blocks(OutputFile& file, const std::vector<int>& blocks) {
  write_npy(file, std::span(blocks), {std::ssize(blocks)});
}

}  // namespace atomsmith::cli
