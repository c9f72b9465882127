#pragma once

// The public API's pictures, as arrays.

#include <algorithm>
#include <string_view>

#include "arrays/raster.h"
#include "atomsmith/image.h"

namespace atomsmith::arrays {

/// Throws InvalidArgument unless the shape is within the limits and has `samples` values.
void check_shape(std::string_view argument, int width, int height, int channels,
                 std::size_t samples);

/// A picture's channels other than alpha. Its shape is checked.
template <Sample T>
Layout colours_of(const ImageView<T>& image, std::string_view argument = "image") {
  check_shape(argument, image.width, image.height, image.channels, image.data.size());
  return {image.data.data(),
          {{0, image.width}, {0, image.height}},
          image.channels,
          {0, image.channels < 3 ? 1 : 3}};
}

inline bool has_alpha(const Layout& colours) { return colours.used.end() < colours.stride; }

inline Layout alpha_of(Layout colours) {
  colours.used = {colours.used.end(), 1};
  return colours;
}

/// The pixels whose alpha is 0, or null if there are none.
std::shared_ptr<const Flags> transparent_pixels(const Layout& colours);

/// The largest value of an integer type, at which its samples were clipped; 1 for real types.
template <Sample T>
inline constexpr double kWhite = std::integral<T> ? std::numeric_limits<T>::max() : 1;

/// The picture in samples of type Out. It goes in pieces, so that a huge one can be cancelled.
template <Sample Out, Sample T>
Image<Out> copy_of(const ImageView<T>& image, const Job& job) {
  Image<Out> copy{{}, image.width, image.height, image.channels};
  copy.data.reserve(image.data.size());
  for (auto rest = image.data; !rest.empty();) {
    const auto some = rest.first(std::min<std::size_t>(rest.size(), 1 << 20));
    copy.data.insert(copy.data.end(), some.begin(), some.end());
    rest = rest.subspan(some.size());
    job.report(0);
  }
  return copy;
}

}  // namespace atomsmith::arrays
