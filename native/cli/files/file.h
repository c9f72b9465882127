#pragma once

#include <cstdint>
#include <fstream>
#include <span>
#include <string>
#include <utility>
#include <variant>

#include "errors.h"

namespace atomsmith::cli {

/// The extension in lower case, with its dot.
std::string extension_of(const Path& path);

/// Opens a regular file that is not empty, or throws FileError with the reason.
std::ifstream open_input(const Path& path);

/// Equal for all paths that lead to one file, whether it exists yet or not.
using Identity = std::variant<std::pair<std::uint64_t, std::uint64_t>, Path>;
Identity identity_of(const Path& path);

/// A file that appears whole or not at all. It grows under a hidden name beside its path, and
/// replaces what was there only at `commit`. A device such as /dev/null is written in place.
class OutputFile {
 public:
  explicit OutputFile(Path path);
  OutputFile(const OutputFile&) = delete;
  OutputFile& operator=(const OutputFile&) = delete;
  ~OutputFile();

  [[nodiscard]] const Path& path() const { return path_; }

  /// Throws FileError unless the disk has room for so many bytes.
  void require_space(double bytes) const;

  template <class T>
  void write(std::span<T> values) {
    write_bytes(std::as_bytes(values));
  }

  /// Goes back to the first byte, to write over a header. A pipe cannot.
  void rewind();

  /// Waits until the bytes are on the disk, so that they outlast a power cut too.
  void sync();

  void commit();

 private:
  void write_bytes(std::span<const std::byte> bytes);
  void check(bool succeeded) const;

  Path path_;
  Path target_;
  Path draft_;
  int descriptor_ = -1;
};

/// Throws FileError now if the path could not be written later.
void check_writable(const Path& path);

}  // namespace atomsmith::cli
