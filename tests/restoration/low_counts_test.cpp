#include <numeric>

#include "restoration/noisy.h"

namespace atomsmith {
namespace {

template <Sample T>
double flux_of(const Image<T>& image) {
  return std::accumulate(image.data.begin(), image.data.end(), 0.0);
}

Image<float> with_mean(const Image<float>& image, double mean) {
  const double scale = mean * static_cast<double>(image.data.size()) / flux_of(image);
  return changed(image, [&](double value, int) { return scale * value; });
}

Image<std::uint16_t> photons_of(const Image<float>& rates) {
  Random random(1);
  return changed<std::uint16_t>(rates, [&](double rate, int) { return poisson(rate, random); });
}

/// Soft spots on a ground that is all but black.
Image<float> glow() {
  return draw(210, 170, 1, [](int x, int y, int) {
    return 0.01 + std::exp(-(std::pow(x % 70 - 35, 2) + std::pow(y % 85 - 40, 2)) / 150);
  });
}

TEST(LowCounts, AreDenoisedWithTheirFluxKept) {
  for (const Image<float>& scene : {shapes(), shapes(120, 100, 3), glow()}) {
    for (const double mean : {0.1, 0.5, 2.0}) {
      const Image<float> rates = with_mean(scene, mean);
      const auto counts = photons_of(rates);
      for (const Preset preset : kOwnPresets) {
        SCOPED_TRACE(testing::Message() << scene.width << " " << mean << " " << name_of(preset));
        const Image<float> result = denoise_to_float(counts.view(), {.preset = preset}).image;
        EXPECT_NEAR(flux_of(result) / flux_of(counts), 1, 0.02);
        EXPECT_LT(distance(result, rates), distance(counts, rates) / 5);
      }
    }
  }
}

TEST(LowCounts, AsIntegersAreRefusedWhereRoundingWouldLoseTheFlux) {
  const auto faint = photons_of(with_mean(shapes(), 0.2));
  EXPECT_THAT(refusal([&] { return denoise(faint.view()); }), testing::StartsWith("float output"));
  const auto brighter = photons_of(with_mean(shapes(), 5));
  EXPECT_NEAR(flux_of(denoise(brighter.view()).image) / flux_of(brighter), 1, 0.01);
}

TEST(LowCounts, FloatOutputIsTheResultBeforeRounding) {
  const auto noisy = add_noise_clamped(scene<std::uint8_t>(96, 80, 4).view(), {.sigma = 15});
  const auto rounded = changed<std::uint8_t>(
      denoise_to_float(noisy.view()).image,
      [](float value, int) { return std::clamp(std::round(value), 0.0F, 255.0F); });
  EXPECT_LT(distance(rounded, denoise(noisy.view()).image), 0.02);
}

}  // namespace
}  // namespace atomsmith
