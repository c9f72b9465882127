#pragma once

#include "atomsmith/denoise.h"
#include "restoration/pictures.h"

namespace atomsmith {

inline constexpr std::array kOwnPresets{Preset::kFast, Preset::kBalanced, Preset::kBest};
inline constexpr std::array kAllPresets{Preset::kFast, Preset::kBalanced, Preset::kBest,
                                        Preset::kPaper};

template <Sample T>
T sample_at(const Image<T>& image, int x, int y, int channel = 0) {
  return image.data[(y * image.width + x) * image.channels + channel];
}

/// The picture whose sample is `change(sample, channel)`.
template <Sample T = float, Sample U, class Change>
Image<T> changed(const Image<U>& image, const Change& change) {
  return draw<T>(image.width, image.height, image.channels,
                 [&](int x, int y, int c) { return change(sample_at(image, x, y, c), c); });
}

inline Image<float> with_noise(const Image<float>& clean, double sigma) {
  return add_noise(clean.view(), {.sigma = sigma});
}

/// The root-mean-square difference.
template <Sample T, Sample U>
double distance(const Image<T>& a, const Image<U>& b) {
  double sum = 0;
  for (std::size_t i = 0; i < a.data.size(); ++i) sum += std::pow(1.0 * a.data[i] - b.data[i], 2);
  return std::sqrt(sum / static_cast<double>(a.data.size()));
}

/// Shades from dark to bright with a few shapes on them, and no texture.
inline Image<float> shapes(int width = 200, int height = 160, int channels = 1) {
  return draw(width, height, channels, [&](int x, int y, int c) {
    const bool inside = std::hypot(x % 70 - 35, y % 80 - 40) < 20;
    return 15 + 170.0 * x / width + (inside ? 45 - 15 * c : 10 * c);
  });
}

}  // namespace atomsmith
