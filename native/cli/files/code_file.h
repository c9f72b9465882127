#pragma once

// Codes on disk, a row for each signal: dense in a .npy file, or sparse in a Matrix Market .mtx.

#include <memory>

#include "atomsmith/codes.h"
#include "files/file.h"

namespace atomsmith::cli {

template <class T>
class CodeWriter {
 public:
  virtual ~CodeWriter() = default;

  /// Adds the codes of the next signals.
  virtual void write(const Codes<T>& codes) = 0;
  virtual void finish() {}
};

template <class T>
class CodeReader {
 public:
  virtual ~CodeReader() = default;

  [[nodiscard]] virtual Index count() const = 0;
  [[nodiscard]] virtual Index atoms() const = 0;

  /// Adds the codes of signals [first, first + count) to `codes`.
  virtual void read(Index first, Index count, Codes<T>& codes) = 0;
};

/// The path's extension picks the format.
template <class T>
std::unique_ptr<CodeWriter<T>> create_code_file(OutputFile& file, Index count, Index atoms);

template <class T>
std::unique_ptr<CodeReader<T>> open_code_file(const Path& path);

}  // namespace atomsmith::cli
