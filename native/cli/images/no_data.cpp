#include "images/no_data.h"

#include <OpenImageIO/strutil.h>
#include <tiffio.h>

#include <cstdint>
#include <memory>

namespace atomsmith::cli {

std::optional<double> tiff_no_data(const Path& path) {
  const std::unique_ptr<TIFF, decltype(&TIFFClose)> tiff(TIFFOpen(path.c_str(), "r"), TIFFClose);
  const TIFFField* field =
      tiff ? TIFFFindField(tiff.get(), TIFFTAG_GDAL_NODATA, TIFF_ASCII) : nullptr;
  if (field == nullptr) return std::nullopt;
  // libtiff gives a tag that it does not know with its length first.
  std::uint32_t length = 0;
  const char* text = nullptr;
  const int found = TIFFFieldPassCount(field) != 0
                        ? TIFFGetField(tiff.get(), TIFFTAG_GDAL_NODATA, &length, &text)
                        : TIFFGetField(tiff.get(), TIFFTAG_GDAL_NODATA, &text);
  if (found == 0 || text == nullptr) return std::nullopt;
  char* end = nullptr;
  const double value = OIIO::Strutil::strtod(text, &end);
  if (end == text) throw FileError(path, "has a no-data value that is not a number: {}", text);
  return value;
}

}  // namespace atomsmith::cli
