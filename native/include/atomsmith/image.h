#pragma once

#include <concepts>
#include <cstdint>
#include <span>
#include <vector>

namespace atomsmith {

template <class T>
concept Sample = std::same_as<T, std::uint8_t> || std::same_as<T, std::uint16_t> ||
                 std::same_as<T, float> || std::same_as<T, double>;

/// The most pixels in a picture.
inline constexpr std::int64_t kMaxPixels = std::int64_t{1} << 28;

/// The caller's pixels, row by row with the channels interleaved: grey, grey and alpha, RGB or
/// RGBA.
template <Sample T>
struct ImageView {
  std::span<const T> data;
  int width = 0;
  int height = 0;
  int channels = 1;
};

/// Pixels of our own, laid out as in ImageView.
template <Sample T>
struct Image {
  std::vector<T> data;
  int width = 0;
  int height = 0;
  int channels = 1;

  [[nodiscard]] ImageView<T> view() const { return {data, width, height, channels}; }
};

}  // namespace atomsmith
