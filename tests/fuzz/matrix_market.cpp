// Any bytes are refused with a FileError, or give codes whose atoms rise and exist.

#include "files/matrix_market.h"

#include <algorithm>
#include <cstdlib>

#include "scratch_file.h"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace atomsmith;
  const cli::ScratchFile file({data, size});
  Codes<float> codes;
  try {
    cli::MarketReader<float> reader(file.path());
    codes.atoms = reader.atoms();
    reader.read(0, std::min<Index>(reader.count(), 1000), codes);
  } catch (const cli::FileError&) {
    return 0;
  }
  for (Index n = 0; n < codes.count(); ++n) {
    for (int last = -1, at = codes.indptr[n]; at < codes.indptr[n + 1];
         last = codes.indices[at++]) {
      if (codes.indices[at] <= last || codes.indices[at] >= codes.atoms) std::abort();
    }
  }
  return 0;
}
