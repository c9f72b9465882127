#pragma once

#include "errors.h"

namespace atomsmith::cli {

/// Keeps other runs from a file for as long as it lives. The file itself is replaced on each write,
/// so the lock is on a hidden one beside it.
class FileLock {
 public:
  /// Throws FileError if another run holds the lock.
  explicit FileLock(const Path& path);
  FileLock(const FileLock&) = delete;
  FileLock& operator=(const FileLock&) = delete;
  ~FileLock();

 private:
  Path hidden_;
  int descriptor_ = -1;
};

}  // namespace atomsmith::cli
