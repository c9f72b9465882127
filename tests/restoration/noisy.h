#pragma once

#include "atomsmith/denoise.h"
#include "atomsmith/describe.h"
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

/// Noise of this deviation, blurred by [1 2 1] across and down.
inline Image<float> with_blurred_noise(const Image<float>& clean, double sigma) {
  const auto zeros =
      draw(clean.width + 2, clean.height + 2, clean.channels, [](int, int, int) { return 0; });
  const auto white = with_noise(zeros, sigma);
  return draw(clean.width, clean.height, clean.channels, [&](int x, int y, int c) {
    double sum = 0;
    for (int i = 0; i < 9; ++i) {
      sum += (1 + i % 3 % 2) * (1 + i / 3 % 2) * sample_at(white, x + i % 3, y + i / 3, c);
    }
    return sample_at(clean, x, y, c) + sum / 6;
  });
}

inline double poisson(double mean, Random& random) {
  int count = 0;
  for (double left = mean; (left += std::log(1 - random.uniform())) > 0;) ++count;
  return count;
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
