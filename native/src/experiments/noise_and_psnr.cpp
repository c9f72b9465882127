#include <algorithm>
#include <cmath>
#include <limits>

#include "arrays/images.h"
#include "atomsmith/denoising_experiment.h"
#include "base/check.h"
#include "base/random.h"

namespace atomsmith {
namespace {

constexpr double kLargestFloat = std::numeric_limits<float>::max();

/// Keeps the noise apart from every other use of the same seed.
constexpr std::uint64_t kNoiseStream = 0x6e6f697365;

/// Checks the picture, and returns its number of channels without alpha.
template <Sample T>
int checked_colours(std::string_view argument, const ImageView<T>& image) {
  arrays::check_shape(argument, image.width, image.height, image.channels, image.data.size());
  const auto bad = std::ranges::find_if(
      image.data, [](double value) { return !(std::abs(value) <= kLargestFloat); });
  if (bad != image.data.end()) {
    const auto pixel = static_cast<int>((bad - image.data.begin()) / image.channels);
    refuse(argument, text("must be finite as a float, but has ", *bad, " at row ",
                          pixel / image.width, ", column ", pixel % image.width));
  }
  return image.channels < 3 ? 1 : 3;
}

template <Sample Out, Sample T>
Image<Out> with_noise(const ImageView<T>& image, const NoiseOptions& options) {
  const int colours = checked_colours("image", image);
  require_at_least("sigma", options.sigma, 0);
  Image<Out> noisy{
      {image.data.begin(), image.data.end()}, image.width, image.height, image.channels};
  Random random(options.seed, kNoiseStream);
  for (std::size_t pixel = 0; pixel < image.data.size(); pixel += image.channels) {
    for (std::size_t i = pixel; i < pixel + colours; ++i) {
      noisy.data[i] = to_sample<Out>(image.data[i] + options.sigma * random.normal());
    }
  }
  return noisy;
}

}  // namespace

template <Sample T>
Image<float> to_grey(const ImageView<T>& image) {
  const int colours = checked_colours("image", image);
  Image<float> grey{{}, image.width, image.height, 1};
  grey.data.reserve(image.data.size() / image.channels);
  for (std::size_t pixel = 0; pixel < image.data.size(); pixel += image.channels) {
    const T* value = &image.data[pixel];
    grey.data.push_back(static_cast<float>(
        colours == 1 ? value[0] : 0.299 * value[0] + 0.587 * value[1] + 0.114 * value[2]));
  }
  return grey;
}

template <Sample T>
Image<float> add_noise(const ImageView<T>& image, const NoiseOptions& options) {
  return with_noise<float>(image, options);
}

template <Sample T>
Image<T> add_noise_clamped(const ImageView<T>& image, const NoiseOptions& options) {
  return with_noise<T>(image, options);
}

template <Sample T, Sample U>
double psnr(const ImageView<T>& image, const ImageView<U>& clean, const PsnrOptions& options) {
  const int colours = checked_colours("image", image);
  const int clean_colours = checked_colours("clean", clean);
  require(clean.width == image.width && clean.height == image.height && clean_colours == colours,
          "clean", "must have the image's shape, ", image.width, "×", image.height, "×",
          image.channels, ", but is ", clean.width, "×", clean.height, "×", clean.channels);
  const double peak = options.peak.value_or(std::integral<U> ? std::numeric_limits<U>::max() : 1);
  require(std::isfinite(peak) && peak > 0, "peak", "must be finite and above 0, but is ", peak);
  const std::size_t pixels = image.data.size() / image.channels;
  double sum = 0;
  for (std::size_t pixel = 0; pixel < pixels; ++pixel) {
    for (int c = 0; c < colours; ++c) {
      const double error = std::clamp<double>(image.data[pixel * image.channels + c], 0, peak) -
                           clean.data[pixel * clean.channels + c];
      sum += error * error;
    }
  }
  return 20 * std::log10(peak / std::sqrt(sum / static_cast<double>(pixels * colours)));
}

#define ATOMSMITH_INSTANTIATE(T)                                                                  \
  template Image<float> to_grey(const ImageView<T>&);                                             \
  template Image<float> add_noise(const ImageView<T>&, const NoiseOptions&);                      \
  template Image<T> add_noise_clamped(const ImageView<T>&, const NoiseOptions&);                  \
  template double psnr(const ImageView<T>&, const ImageView<std::uint8_t>&, const PsnrOptions&);  \
  template double psnr(const ImageView<T>&, const ImageView<std::uint16_t>&, const PsnrOptions&); \
  template double psnr(const ImageView<T>&, const ImageView<float>&, const PsnrOptions&);         \
  template double psnr(const ImageView<T>&, const ImageView<double>&, const PsnrOptions&);
ATOMSMITH_INSTANTIATE(std::uint8_t)
ATOMSMITH_INSTANTIATE(std::uint16_t)
ATOMSMITH_INSTANTIATE(float)
ATOMSMITH_INSTANTIATE(double)

}  // namespace atomsmith
