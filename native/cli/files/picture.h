#pragma once

#include <any>
#include <optional>
#include <vector>

#include "files/file.h"
#include "files/numbers.h"

namespace atomsmith::cli {

/// What an image file or a .npy array holds: upright pixels, row by row, channels interleaved.
struct Picture {
  Numbers samples;
  int width = 0;
  int height = 0;
  int channels = 1;
  bool channel_axis = false;  ///< Whether a grey array was height × width × 1.
  double unit = 1;            ///< One step of the file's values, where they were stretched to fit.
  std::optional<double> no_data;  ///< What the file declares to mark a missing sample.
  std::any metadata;              ///< The colour profile and the like, for the image codec alone.
};

/// Whether a file of this name is one of the common kinds of picture.
bool is_picture_name(const Path& path);

Picture load_picture(const Path& path);

/// Throws FileError if the path's format cannot keep such a picture's type and channels.
void check_format(const Path& path, const Picture& picture);

void write_picture(OutputFile& file, const Picture& picture);

}  // namespace atomsmith::cli
