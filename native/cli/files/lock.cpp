#include "files/lock.h"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <filesystem>
#include <system_error>

namespace atomsmith::cli {

FileLock::FileLock(const Path& path) : hidden_(std::filesystem::weakly_canonical(path)) {
  hidden_.replace_filename("." + hidden_.filename().string() + ".lock");
  for (;;) {
    descriptor_ = open(hidden_.c_str(), O_RDWR | O_CREAT | O_CLOEXEC, 0666);
    if (descriptor_ < 0 || flock(descriptor_, LOCK_EX | LOCK_NB) != 0) {
      const int cause = errno;
      close(descriptor_);
      if (cause == EWOULDBLOCK)
        throw FileError(path, "is in use by another run; wait for that to end");
      throw FileError(path, "cannot be locked: {}", std::generic_category().message(cause));
    }
    // The last holder may have removed the file between our opening and locking it.
    struct stat status{};
    if (fstat(descriptor_, &status) != 0 || status.st_nlink > 0) return;
    close(descriptor_);
  }
}

FileLock::~FileLock() {
  unlink(hidden_.c_str());
  close(descriptor_);
}

}  // namespace atomsmith::cli
