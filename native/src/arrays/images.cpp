#include "arrays/images.h"

#include "base/check.h"

namespace atomsmith::arrays {

void check_shape(std::string_view argument, int width, int height, int channels,
                 std::size_t samples) {
  require(width > 0 && height > 0, argument, "must have at least one pixel, but is ", width, "×",
          height);
  const std::int64_t pixels = std::int64_t{width} * height;
  require(pixels <= kMaxPixels, argument, "must have at most ", static_cast<double>(kMaxPixels),
          " pixels, but is ", width, "×", height);
  require(channels >= 1 && channels <= 4, argument, "must have 1 to 4 channels, but has ",
          channels);
  require(pixels * channels == static_cast<std::int64_t>(samples), argument, "must have ",
          static_cast<double>(pixels * channels), " values for ", width, "×", height, " pixels of ",
          channels, channels == 1 ? " channel" : " channels", ", but has ",
          static_cast<double>(samples));
}

std::shared_ptr<const Flags> transparent_pixels(const Layout& colours) {
  if (!has_alpha(colours)) return nullptr;
  Flags flags;
  const auto mark = [&, count = colours.box.count()](const auto* samples) {
    for (Index pixel = 0; pixel < count; ++pixel) {
      if (samples[pixel * colours.stride + colours.used.end()] != 0) continue;
      flags.resize(count);
      flags[pixel] = 1;
    }
  };
  std::visit(mark, colours.samples);
  return flags.empty() ? nullptr : std::make_shared<const Flags>(std::move(flags));
}

}  // namespace atomsmith::arrays
