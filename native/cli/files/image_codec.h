#pragma once

#include <vector>

#include "files/picture.h"

namespace atomsmith::cli {

/// Image formats. They live in a module of their own, loaded for the first image file: OpenImageIO
/// brings a hundred shared libraries, whose loading takes longer than most jobs on arrays.
class ImageCodec {
 public:
  virtual ~ImageCodec() = default;

  [[nodiscard]] virtual Picture read(const Path& path) const = 0;

  /// The bytes of a file in the format of the path's extension.
  [[nodiscard]] virtual std::vector<unsigned char> encode(const Path& path,
                                                          const Picture& picture) const = 0;
};

}  // namespace atomsmith::cli

extern "C" const atomsmith::cli::ImageCodec* atomsmith_image_codec();
