#pragma once

// The library's matrices as .npy files. A file's rows are a matrix's columns, in the same bytes.

#include <optional>
#include <vector>

#include "atomsmith/encode.h"
#include "files/npy.h"

namespace atomsmith::cli {

/// Opens a file with one signal, atom or code in each row.
NpyReader open_rows(const Path& path);

/// Calls `work(float{})` for a file of float16 or float32, and `work(double{})` for any other.
auto with_precision_of(const Path& path, auto&& work) {
  const NumberType type = NpyReader(path).type();
  return type.kind == 'f' && type.size <= sizeof(float) ? work(float{}) : work(double{});
}

template <class T>
Matrix<T> load_matrix(NpyReader& reader) {
  Matrix<T> matrix(reader.columns(), reader.rows());
  reader.read_rows(0, reader.rows(), matrix.data());
  return matrix;
}

template <class T>
Matrix<T> load_dictionary(const Path& path) {
  NpyReader reader = open_rows(path);
  if (reader.rows() > kMaxAtoms) {
    throw FileError(path, "has {} atoms, but the limit is {}", reader.rows(), kMaxAtoms);
  }
  if constexpr (std::is_same_v<T, float>) {
    if (reader.type().size > sizeof(float)) return narrow_dictionary(load_matrix<double>(reader));
  }
  return load_matrix<T>(reader);
}

template <class T>
void write_matrix(OutputFile& file, const Matrix<T>& matrix) {
  write_npy(file, std::span<const T>(matrix.data(), matrix.size()), {matrix.cols(), matrix.rows()});
}

/// Each atom's block number.
std::vector<int> load_blocks(const Path& path);
void write_blocks(OutputFile& file, const std::vector<int>& blocks);

}  // namespace atomsmith::cli
