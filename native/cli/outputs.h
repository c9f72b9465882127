#pragma once

#include <list>

#include "atomsmith/error.h"
#include "files/file.h"
#include "interrupt.h"

namespace atomsmith::cli {

/// A job's results, such as a dictionary and its blocks. None takes its name until all are whole.
class Outputs {
 public:
  OutputFile& add(const Path& path) { return files_.emplace_back(path); }

  /// Throws Cancelled after Ctrl-C, which may have come where the work could not hear of it.
  void commit() {
    if (interrupted()) throw Cancelled();
    for (OutputFile& file : files_) file.commit();
  }

 private:
  std::list<OutputFile> files_;
};

}  // namespace atomsmith::cli
