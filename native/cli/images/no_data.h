#pragma once

#include <optional>

#include "files/file.h"

namespace atomsmith::cli {

/// The value that a TIFF's GDAL_NODATA tag declares to be missing. OpenImageIO does not report it.
std::optional<double> tiff_no_data(const Path& path);

}  // namespace atomsmith::cli
