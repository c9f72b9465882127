#include "imaging/picture.h"

#include <algorithm>
#include <cmath>
#include <limits>

#include "base/check.h"

namespace atomsmith {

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

template <Sample T>
Picture::Picture(const ImageView<T>& image, Image<T>& result, std::span<const std::uint8_t> missing)
    : missing_(missing),
      width_(image.width),
      height_(image.height),
      channels_(image.channels),
      colours_(image.channels < 3 ? 1 : 3),
      white_(std::integral<T> ? std::numeric_limits<T>::max() : 1) {
  check_shape("image", width_, height_, channels_, image.data.size());
  survey(image.data.data());
  result = {{image.data.begin(), image.data.end()}, width_, height_, channels_};
  samples_ = Samples<T>{image.data.data(), result.data.data()};
}

template <Sample T>
void Picture::survey(const T* samples) {
  T lowest = std::numeric_limits<T>::max();
  T highest = std::numeric_limits<T>::lowest();
  for (Index pixel = 0; pixel < Index{width_} * height_; ++pixel, samples += channels_) {
    if (is_missing(pixel)) continue;
    for (int c = 0; c < colours_; ++c) {
      if (!std::isfinite(samples[c])) [[unlikely]] {
        refuse("image", text("must be finite, but has ", samples[c], " at row ",
                             static_cast<int>(pixel / width_), ", column ",
                             static_cast<int>(pixel % width_), ", channel ", c));
      }
      lowest = std::min(lowest, samples[c]);
      highest = std::max(highest, samples[c]);
      if (samples[c] != samples[0]) planes_ = colours_;
    }
  }
  if (lowest > highest) return;
  lowest_ = lowest;
  highest_ = highest;
  require(std::isfinite(highest_ - lowest_), "image", "must span a finite range, but runs from ",
          lowest_, " to ", highest_);
}

Units Picture::unit_range() const {
  return {lowest_, std::max(highest_ - lowest_, std::numeric_limits<double>::min())};
}

Planes Picture::read(Rect part, Units units) const {
  std::vector<int> columns(part.width);
  for (int x = 0; x < part.width; ++x) columns[x] = mirrored(part.x + x, width_);
  Planes planes(planes_, Plane(part.height, part.width));
  const double scale = 1 / units.step;
  const auto read_from = [&](const auto& samples) {
    for (int y = 0; y < part.height; ++y) {
      const Index row = Index{mirrored(part.y + y, height_)} * width_;
      for (int c = 0; c < planes_; ++c) {
        for (int x = 0; x < part.width; ++x) {
          const Index pixel = row + columns[x];
          const double value = (samples.source[pixel * channels_ + c] - units.origin) * scale;
          planes[c](y, x) = is_missing(pixel) ? 0 : static_cast<float>(value);
        }
      }
    }
  };
  std::visit(read_from, samples_);
  return planes;
}

void Picture::write(int x, int y, const Planes& planes, Units units) const {
  const auto write_to = [&]<Sample T>(const Samples<T>& samples) {
    for (Index row = 0; row < planes[0].rows(); ++row) {
      for (int c = 0; c < colours_; ++c) {
        const Plane& plane = planes[c % planes_];
        for (Index column = 0; column < plane.cols(); ++column) {
          const Index pixel = (y + row) * width_ + x + column;
          if (!missing_.empty() && !is_missing(pixel)) continue;
          samples.result[pixel * channels_ + c] =
              to_sample<T>(plane(row, column) * units.step + units.origin);
        }
      }
    }
  };
  std::visit(write_to, samples_);
}

using Missing = std::span<const std::uint8_t>;
template Picture::Picture(const ImageView<std::uint8_t>&, Image<std::uint8_t>&, Missing);
template Picture::Picture(const ImageView<std::uint16_t>&, Image<std::uint16_t>&, Missing);
template Picture::Picture(const ImageView<float>&, Image<float>&, Missing);
template Picture::Picture(const ImageView<double>&, Image<double>&, Missing);

}  // namespace atomsmith
