#pragma once

#include <cmath>
#include <limits>

#include "atomsmith/denoising_experiment.h"
#include "base/random.h"
#include "support/matrices.h"

namespace atomsmith {

/// The picture whose sample is `value(x, y, channel)`.
template <Sample T = float, class Value>
Image<T> draw(int width, int height, int channels, const Value& value) {
  Image<T> image{{}, width, height, channels};
  for (int y = 0; y < height; ++y) {
    for (int x = 0; x < width; ++x) {
      for (int c = 0; c < channels; ++c) image.data.push_back(static_cast<T>(value(x, y, c)));
    }
  }
  return image;
}

/// Oblique stripes, which the separable DCT codes poorly, beside a disc on a ramp. From 0 to 255.
inline double scene_at(int x, int y, int channel) {
  if (x < 48) return std::round(128 + (70 - 20 * channel) * std::sin(0.9 * x + 0.55 * y));
  return std::hypot(x - 72, y - 40) < 18 ? 210 - 60 * channel : 40 + (x + y) / 4 % 200;
}

template <Sample T = float>
Image<T> scene(int width = 96, int height = 80, int channels = 1) {
  return draw<T>(width, height, channels, scene_at);
}

template <Sample T, Sample U>
double decibels(const Image<T>& image, const Image<U>& clean) {
  return psnr(image.view(), clean.view(), {.peak = 255});
}

inline constexpr float kNan = std::numeric_limits<float>::quiet_NaN();

}  // namespace atomsmith
