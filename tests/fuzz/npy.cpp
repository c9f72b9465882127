// Any bytes are refused with a FileError, or read alike at once and row by row.

#include "files/npy.h"

#include <cstdlib>
#include <cstring>
#include <vector>

#include "scratch_file.h"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace atomsmith::cli;
  const ScratchFile file({data, size});
  try {
    NpyReader reader(file.path());
    reader.read_all();
    const std::int64_t count = reader.rows() * reader.columns();
    if (count == 0) return 0;
    std::vector<std::uint8_t> mask(count);
    reader.read_rows(0, reader.rows(), mask.data());

    std::vector<float> whole(count);
    std::vector<float> by_row(count);
    reader.read_rows(0, reader.rows(), whole.data());
    for (std::int64_t row = 0; row < reader.rows(); ++row) {
      reader.read_rows(row, 1, &by_row[row * reader.columns()]);
    }
    if (std::memcmp(whole.data(), by_row.data(), count * sizeof(float)) != 0) std::abort();
  } catch (const FileError&) {
    return 0;
  }
  return 0;
}
