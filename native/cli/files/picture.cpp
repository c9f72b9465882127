#include "files/picture.h"

#include <dlfcn.h>

#include <algorithm>
#include <array>
#include <stdexcept>
#include <string_view>

#include "atomsmith/image.h"
#include "files/image_codec.h"
#include "files/npy.h"

namespace atomsmith::cli {
namespace {

const ImageCodec& image_codec() {
  static const ImageCodec* const kCodec = [] {
    void* const module = dlopen(ATOMSMITH_IMAGE_MODULE, RTLD_LAZY);
    void* const entry = module == nullptr ? nullptr : dlsym(module, "atomsmith_image_codec");
    if (entry == nullptr) {
      throw std::runtime_error(fmt::format("the image formats did not load: {}", dlerror()));
    }
    return reinterpret_cast<decltype(&atomsmith_image_codec)>(entry)();
  }();
  return *kCodec;
}

bool is_array(const Path& path) { return extension_of(path) == ".npy"; }

Picture load_array(const Path& path) {
  NpyReader reader(path);
  const Shape& shape = reader.shape();
  if (shape.size() < 2 || shape.size() > 3 || (shape.size() == 3 && shape[2] > 4)) {
    throw FileError(path, "has the shape {}, but a picture is {}", shape_text(shape),
                    "(height, width), or (height, width, channels) with up to 4 channels");
  }
  if (reader.rows() * reader.columns() == 0 || shape[0] * shape[1] > kMaxPixels) {
    throw FileError(path, "has the shape {}, but a picture has from 1 to {} pixels",
                    shape_text(shape), kMaxPixels);
  }
  return {.samples = reader.read_all(),
          .width = static_cast<int>(shape[1]),
          .height = static_cast<int>(shape[0]),
          .channels = static_cast<int>(reader.columns() / shape[1]),
          .channel_axis = shape.size() == 3};
}

}  // namespace

bool is_picture_name(const Path& path) {
  constexpr std::array kExtensions{".png", ".jpg", ".jpeg", ".tif", ".tiff",
                                   ".pgm", ".ppm", ".bmp",  ".npy"};
  return std::ranges::count(kExtensions, extension_of(path)) != 0;
}

Picture load_picture(const Path& path) {
  if (is_array(path)) return load_array(path);
  open_input(path);
  return image_codec().read(path);
}

void check_format(const Path& path, const Picture& picture) {
  if (is_array(path)) return;
  Picture pixel{.samples = make_numbers(type_of(picture.samples)).value(),
                .width = 1,
                .height = 1,
                .channels = picture.channels,
                .metadata = picture.metadata};
  std::visit([&](auto& samples) { samples.resize(pixel.channels); }, pixel.samples);
  static_cast<void>(image_codec().encode(path, pixel));
}

void write_picture(OutputFile& file, const Picture& picture) {
  if (is_array(file.path())) {
    Shape shape{picture.height, picture.width};
    if (picture.channels > 1 || picture.channel_axis) shape.push_back(picture.channels);
    std::visit([&](const auto& samples) { write_npy(file, std::span(samples), shape); },
               picture.samples);
    return;
  }
  const std::vector<unsigned char> bytes = image_codec().encode(file.path(), picture);
  file.write(std::span(bytes));
}

}  // namespace atomsmith::cli
