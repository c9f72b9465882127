#include <numbers>

#include "restoration/noisy.h"

namespace atomsmith {
namespace {

/// What denoising with no options gains, in decibels.
double gain(const Image<float>& noisy, const Image<float>& clean,
            const DenoiseOptions& options = {}) {
  return 20 *
         std::log10(distance(noisy, clean) / distance(denoise(noisy.view(), options).image, clean));
}

double gain_if_taken_for_white(const Image<float>& noisy, const Image<float>& clean) {
  return gain(noisy, clean, {.sigma = distance(noisy, clean)});
}

/// Rounds the cosine coefficients of each 8×8 block, more coarsely at higher frequencies.
Image<float> as_jpeg(Image<float> image) {
  const Eigen::Matrix<float, 8, 8> cosines =
      Eigen::Matrix<float, 8, 8>::NullaryExpr([](Index k, Index i) {
        return static_cast<float>(std::cos(std::numbers::pi * (i + 0.5) * k / 8) /
                                  (k == 0 ? std::sqrt(8) : 2));
      });
  const auto steps =
      Eigen::Array<float, 8, 8>::NullaryExpr([](Index u, Index v) { return 8.0F + 7 * (u + v); });
  Eigen::Map<Matrix<float>> pixels(image.data.data(), image.width, image.height);
  for (int y = 0; y + 8 <= image.height; y += 8) {
    for (int x = 0; x + 8 <= image.width; x += 8) {
      auto block = pixels.block<8, 8>(x, y);
      const Eigen::Array<float, 8, 8> levels =
          (cosines * block * cosines.transpose()).array() / steps;
      block = cosines.transpose() * (levels.round() * steps).matrix() * cosines;
    }
  }
  return image;
}

TEST(RealNoise, WhiteNoiseIsEstimatedWellEnoughToLoseNothing) {
  for (const int channels : {1, 3}) {
    const auto clean = scene(160, 140, channels);
    double loss = 0;
    for (const double sigma : {10, 25, 50}) {
      const auto noisy = with_noise(clean, sigma);
      EXPECT_NEAR(denoise(noisy.view()).sigma, sigma, 0.04 * sigma);
      loss += (gain(noisy, clean, {.sigma = sigma}) - gain(noisy, clean)) / 3;
    }
    EXPECT_LT(loss, 0.15);
  }
}

TEST(RealNoise, PhotonNoiseIsRemovedAtEveryBrightnessWithoutBias) {
  const auto clean = changed(shapes(), [](double value, int) { return value / 8; });
  Random random(1);
  const auto noisy = changed(clean, [&](double value, int) { return poisson(value, random); });
  EXPECT_GT(gain(noisy, clean), gain_if_taken_for_white(noisy, clean) + 2);
  const auto mean = [](const Image<float>& image) {
    return Eigen::ArrayXf::Map(image.data.data(), std::ssize(image.data)).mean();
  };
  // The plain inverse of the stabiliser would lose a quarter of a photon.
  EXPECT_NEAR(mean(denoise(noisy.view()).image), mean(noisy), 0.08);
}

TEST(RealNoise, EachChannelHasItsOwnLevel) {
  const auto clean = shapes(200, 160, 3);
  Random random(2);
  for (const auto& sigmas : {std::array{15.0, 5.0, 30.0}, {0.0, 20.0, 0.0}, {20.0, 8.0, 14.0}}) {
    const auto noisy =
        changed(clean, [&](double value, int c) { return value + sigmas.at(c) * random.normal(); });
    EXPECT_GT(gain(noisy, clean), gain_if_taken_for_white(noisy, clean) + 1);
  }
}

TEST(RealNoise, BlurredNoiseIsReadAtItsTrueLevel) {
  for (const int channels : {1, 3}) {
    const auto clean = shapes(200, 160, channels);
    const auto noisy = with_blurred_noise(clean, 15);
    EXPECT_NEAR(denoise(noisy.view()).sigma, 15, 2);
    EXPECT_GT(gain(noisy, clean), gain_if_taken_for_white(noisy, clean) + 3);
  }
}

TEST(RealNoise, ChannelsMayHaveAnyScales) {
  const auto clean = shapes(200, 160, 3);
  const std::array scales{1.0, 10.0, 100.0};
  for (const auto& noisy : {with_noise(clean, 15), with_blurred_noise(clean, 10)}) {
    const auto scaled = changed(noisy, [&](double value, int c) { return value * scales.at(c); });
    const auto result = changed(denoise(scaled.view()).image,
                                [&](double value, int c) { return value / scales.at(c); });
    EXPECT_GT(decibels(result, clean), decibels(denoise(noisy.view()).image, clean) - 0.3);
  }
}

TEST(RealNoise, NoiseMayGrowTowardsTheCorners) {
  const auto clean = shapes(280, 240);
  Random random(5);
  const auto noisy = draw(280, 240, 1, [&](int x, int y, int) {
    return sample_at(clean, x, y) +
           (3 + std::pow(std::hypot(x - 140, y - 120) / 35, 2)) * random.normal();
  });
  EXPECT_GT(gain(noisy, clean), gain_if_taken_for_white(noisy, clean) + 4);
}

TEST(RealNoise, NoiseMayBeSmearedAlongTheLinesOfAScan) {
  const auto clean = shapes();
  Random random(6);
  double lagging = 0;
  const auto noisy = changed(clean, [&](double value, int) {
    return value + (lagging = 0.6 * lagging + 10 * random.normal());
  });
  EXPECT_NEAR(denoise(noisy.view()).sigma, 12.5, 1.5);
  EXPECT_GT(gain(noisy, clean), gain_if_taken_for_white(noisy, clean) + 2);
}

TEST(RealNoise, BlotchesWiderThanAPatchGo) {
  const auto clean = shapes(240, 200, 3);
  const auto blotches = with_noise(draw(62, 52, 3, [](int, int, int) { return 0; }), 8);
  const auto noisy = draw(240, 200, 3, [&](int x, int y, int c) {
    const auto along = [&](int row) {
      return std::lerp(sample_at(blotches, x / 4, row, c), sample_at(blotches, x / 4 + 1, row, c),
                       x % 4 / 4.0);
    };
    return sample_at(clean, x, y, c) + std::lerp(along(y / 4), along(y / 4 + 1), y % 4 / 4.0);
  });
  EXPECT_GT(gain(noisy, clean), gain_if_taken_for_white(noisy, clean) + 3);
}

TEST(RealNoise, NoiseIsFoundAfterJpegCoding) {
  const auto clean = shapes();
  EXPECT_GT(gain(as_jpeg(with_noise(clean, 15)), clean), 6);
}

TEST(RealNoise, AFrameOrABurntSkyDoesNotHideTheNoise) {
  const auto noisy = with_noise(shapes(), 10);
  for (const float blank : {-60.0F, 100.0F, 300.0F}) {
    const auto framed = draw(
        200, 160, 1, [&](int x, int y, int) { return y < 60 ? blank : sample_at(noisy, x, y); });
    EXPECT_NEAR(denoise(framed.view()).sigma, 10, 1) << blank;
  }
}

TEST(RealNoise, CleanShapesTextureAndPrintAreLeftAlone) {
  Random random(3);
  const auto grains = draw(70, 60, 1, [&](int, int, int) { return random.uniform(); });
  const auto print = draw(200, 160, 1, [&](int x, int y, int) {
    return y % 20 < 10 && sample_at(grains, x / 3, y / 3) > 0.6 ? 20 : 240;
  });
  const auto pebbles = draw(200, 160, 1, [&](int x, int y, int) {
    return 255 * sample_at(grains, (x + y / 3) / 5, (y + x / 4) / 5);
  });
  const auto chequers = [](int cell) {
    return draw(256, 256, 1,
                [=](int x, int y, int) { return (x / cell + y / cell) % 2 == 0 ? 40 : 210; });
  };
  for (const auto& clean :
       {shapes(), scene(200, 160, 3), print, pebbles, chequers(6), chequers(8)}) {
    const auto rounded = changed<std::uint8_t>(clean, [](double value, int) { return value; });
    EXPECT_GT(decibels(denoise(rounded.view()).image, rounded), 40);
  }
}

TEST(RealNoise, AFewColouredDotsOnBlackStayFinite) {
  for (int seed = 0; seed < 300; ++seed) {
    Random random(seed);
    const auto dots = draw(
        28, 24, 3, [&](int, int, int) { return random.uniform() < 0.01 ? random.normal() : 0; });
    ASSERT_LT(distance(denoise(dots.view(), {.preset = Preset::kFast}).image, dots), 0.2) << seed;
  }
}

/// Ripples: far longer across than down, with no smooth area between them.
Image<float> water(int channels) {
  Random random(4);
  Eigen::ArrayXXf waves = Eigen::ArrayXXf::NullaryExpr(160, 140, [&] { return random.normal(); });
  for (Index x = 1; x < 160; ++x) waves.row(x) += 0.8F * waves.row(x - 1);
  for (Index y = 1; y < 140; ++y) waves.col(y) += 0.3F * waves.col(y - 1);
  return draw(160, 140, channels, [&](int x, int y, int c) {
    return 100 + 20 * c + 12 * (1 + 0.2 * std::sin(x / 9.0 + y / 5.0)) * waves(x, y);
  });
}

TEST(RealNoise, AnEvenTextureIsNotTakenForNoise) {
  for (const int channels : {1, 3}) {
    const auto clean = water(channels);
    const auto noisy = with_noise(clean, 10);
    EXPECT_GT(gain(noisy, clean), gain_if_taken_for_white(noisy, clean) - 1) << channels;
  }
}

TEST(RealNoise, WhiteNoiseIsFoundUnderAnUnevenTexture) {
  const auto clean = draw(200, 160, 1, [](int x, int y, int) {
    return 128 + 50 * std::sin(0.5 * x + 4 * std::sin(y / 9.0)) +
           50 * std::sin(0.4 * y + 5 * std::sin(x / 11.0));
  });
  const auto noisy = with_noise(clean, 3);
  EXPECT_GT(gain(noisy, clean), gain_if_taken_for_white(noisy, clean) - 0.5);
}

}  // namespace
}  // namespace atomsmith
