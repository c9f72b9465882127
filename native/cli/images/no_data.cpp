#include "images/no_data.h"

#include <OpenImageIO/strutil.h>
#include <tiffio.h>

#include <memory>

namespace atomsmith::cli {

std::optional<double> tiff_no_data(const Path& path) {
  const std::unique_ptr<TIFF, decltype(&TIFFClose)> tiff(TIFFOpen(path.c_str(), "r"), TIFFClose);
  const char* text = nullptr;
  if (!tiff || TIFFGetField(tiff.get(), TIFFTAG_GDAL_NODATA, &text) == 0) return std::nullopt;
  char* end = nullptr;
  const double value = OIIO::Strutil::strtod(text, &end);
  if (end == text) throw FileError(path, "has a no-data value that is not a number: {}", text);
  return value;
}

}  // namespace atomsmith::cli
