#include "files/file.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cctype>
#include <cerrno>
#include <random>
#include <system_error>
#include <utility>

namespace atomsmith::cli {
namespace {

namespace fs = std::filesystem;

std::string last_error() { return std::generic_category().message(errno); }

/// Where the path leads once its links are followed, even if no file is there yet.
Path resolve(Path path) {
  constexpr int kMostLinks = 40;
  std::error_code error;
  for (int links = 0; links < kMostLinks && fs::is_symlink(path, error); ++links) {
    path = path.parent_path() / fs::read_symlink(path, error);
  }
  Path resolved = fs::weakly_canonical(fs::absolute(path, error), error);
  return error ? path : resolved;
}

}  // namespace

Identity identity_of(const Path& path) {
  struct stat status{};
  if (::stat(path.c_str(), &status) != 0) return resolve(path);
  return std::pair<std::uint64_t, std::uint64_t>(status.st_dev, status.st_ino);
}

std::string extension_of(const Path& path) {
  std::string extension = path.extension().string();
  std::ranges::transform(extension, extension.begin(),
                         [](unsigned char letter) { return std::tolower(letter); });
  return extension;
}

std::ifstream open_input(const Path& path) {
  struct stat status{};
  if (::stat(path.c_str(), &status) != 0) throw FileError(path, "cannot be read: {}", last_error());
  if (S_ISDIR(status.st_mode)) throw FileError(path, "is a folder, not a file");
  if (!S_ISREG(status.st_mode)) throw FileError(path, "is a pipe or device; save it as a file");
  if (status.st_size == 0) throw FileError(path, "is empty");
  std::ifstream stream(path, std::ios::binary);
  if (!stream) throw FileError(path, "cannot be read: {}", last_error());
  return stream;
}

OutputFile::OutputFile(Path path) : path_(std::move(path)), target_(resolve(path_)) {
  struct stat old{};
  const bool exists = ::stat(path_.c_str(), &old) == 0;
  check(exists ? ::access(path_.c_str(), W_OK) == 0 : errno == ENOENT);
  if (!path_.has_filename() || S_ISDIR(old.st_mode)) {
    throw FileError(path_, "names a folder, not a file");
  }
  if (exists && !S_ISREG(old.st_mode)) {
    descriptor_ = ::open(path_.c_str(), O_WRONLY | O_CLOEXEC);
  } else {
    draft_ = target_.parent_path() / fmt::format(".atomsmith-{:08x}", std::random_device()());
    const mode_t mode = exists ? old.st_mode & 0777 : 0666;
    descriptor_ = ::open(draft_.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, mode);
    if (exists && descriptor_ >= 0) ::fchmod(descriptor_, mode);  // Undoes the umask.
  }
  check(descriptor_ >= 0);
}

OutputFile::~OutputFile() {
  if (descriptor_ >= 0) ::close(descriptor_);
  if (!draft_.empty()) ::unlink(draft_.c_str());
}

void OutputFile::require_space(double bytes) const {
  std::error_code unknown;  // Then `space` gives the largest number, and writing will tell.
  const auto free = static_cast<double>(fs::space(draft_, unknown).free);
  if (bytes > free) {
    throw FileError(path_, "would take {:.0f} MB, but its disk has {:.0f} MB free", bytes / 1e6,
                    free / 1e6);
  }
}

void OutputFile::write_bytes(std::span<const std::byte> bytes) {
  while (!bytes.empty()) {
    const ssize_t written = ::write(descriptor_, bytes.data(), bytes.size());
    check(written >= 0);
    bytes = bytes.subspan(written);
  }
}

void OutputFile::rewind() {
  if (::lseek(descriptor_, 0, SEEK_SET) != 0) {
    throw FileError(path_, "is a pipe, but this format needs a file");
  }
}

void OutputFile::sync() { check(draft_.empty() || ::fsync(descriptor_) == 0); }

void OutputFile::commit() {
  check(::close(std::exchange(descriptor_, -1)) == 0);
  check(draft_.empty() || ::rename(draft_.c_str(), target_.c_str()) == 0);
  draft_.clear();
}

void OutputFile::check(bool succeeded) const {
  if (!succeeded) throw FileError(path_, "cannot be written: {}", last_error());
}

void check_writable(const Path& path) {
  std::error_code absent;
  // Opening and closing a named pipe would end it for its reader.
  if (!fs::is_fifo(path, absent)) const OutputFile trial(path);
}

}  // namespace atomsmith::cli
