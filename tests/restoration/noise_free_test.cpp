// What has no noise, or no value, takes no part in denoising and comes back as it was.

#include "restoration/noisy.h"

namespace atomsmith {
namespace {

constexpr int kLeft = 57;
constexpr int kTop = 70;

class Inset : public testing::Test {
 protected:
  [[nodiscard]] bool is_inside(int x, int y) const {
    return x >= kLeft && x < kLeft + clean.width && y >= kTop && y < kTop + clean.height;
  }

  /// The noisy picture, set into a larger one.
  [[nodiscard]] Image<float> set_into(const std::function<double(int, int, int)>& ground) const {
    return draw(330, 290, 3, [&](int x, int y, int c) {
      return is_inside(x, y) ? sample_at(noisy, x - kLeft, y - kTop, c) : ground(x, y, c);
    });
  }

  void expect_as_good_as_alone(const Image<float>& whole,
                               const DenoiseOptions& options = {}) const {
    const Image<float> result = denoise(whole.view(), options).image;
    const auto inside = draw(clean.width, clean.height, 3, [&](int x, int y, int c) {
      return sample_at(result, x + kLeft, y + kTop, c);
    });
    EXPECT_GT(decibels(inside, clean), decibels(denoise(noisy.view()).image, clean) - 0.2);
    int changed = 0;
    for (int i = 0; i < std::ssize(whole.data); ++i) {
      if (is_inside(i / 3 % whole.width, i / 3 / whole.width)) continue;
      const bool both_nan = std::isnan(result.data[i]) && std::isnan(whole.data[i]);
      changed += result.data[i] == whole.data[i] || both_nan ? 0 : 1;
    }
    EXPECT_EQ(changed, 0);
  }

  Image<float> clean = shapes(150, 130, 3);
  Image<float> noisy = with_noise(clean, 12);
};

TEST_F(Inset, OnPadding) {
  for (const double ground : {-60.0, 100.0, 300.0}) {
    expect_as_good_as_alone(set_into([&](int, int, int c) { return ground + c; }));
  }
}

TEST_F(Inset, OnGradients) {
  expect_as_good_as_alone(
      set_into([](int x, int y, int c) { return 0.21 * x + 0.37 * y + 9 * c; }));
  expect_as_good_as_alone(
      set_into([](int x, int y, int) { return std::round(0.31 * x + 0.2 * y); }));
  expect_as_good_as_alone(set_into([](int x, int y, int) { return std::hypot(x - 380, y - 30); }));
  expect_as_good_as_alone(
      set_into([](int x, int y, int) { return std::round(std::hypot(x - 280, y - 30) / 2); }));
}

TEST_F(Inset, UnderABannerWithPrint) {
  expect_as_good_as_alone(set_into([](int x, int y, int) {
    const bool on_a_line = y > 8 && y < 56 && y % 16 < 11;
    return on_a_line && Random(x / 2, y / 2).uniform() < 0.4 ? 30 + x % 3 * 40 : 240;
  }));
}

TEST_F(Inset, AmongNanOrNoData) {
  expect_as_good_as_alone(set_into([](int, int, int) { return kNan; }));
  // Too ragged to pass for padding.
  const auto ragged = [](int x, int y, int) { return (x + y) % 3 == 0 ? kNan : -9999.1; };
  expect_as_good_as_alone(set_into(ragged), {.no_data = -9999.1});
}

TEST(NoiseFree, WhatIsHiddenUnderZeroAlphaStaysAndHasNoEffect) {
  const auto noisy = with_noise(shapes(), 12);
  const auto is_hidden = [](int x, int y) { return std::hypot(x - 60, y - 80) > 55; };
  const auto denoised_hiding = [&](float hidden) {
    const auto image = draw(200, 160, 2, [&](int x, int y, int c) -> float {
      if (c == 1) return is_hidden(x, y) ? 0 : 200;
      return is_hidden(x, y) ? hidden * static_cast<float>(1 + x % 2) : sample_at(noisy, x, y);
    });
    const auto result = denoise(image.view());
    EXPECT_NEAR(result.sigma, 12, 0.7);
    EXPECT_EQ(sample_at(result.image, 190, 10), hidden);
    return draw(200, 160, 1, [&](int x, int y, int) {
      return sample_at(is_hidden(x, y) ? noisy : result.image, x, y);
    });
  };
  EXPECT_EQ(denoised_hiding(3).data, denoised_hiding(std::numeric_limits<float>::infinity()).data);
}

TEST(NoiseFree, ScatteredNanStaysAndCostsLittle) {
  const auto clean = shapes(200, 160, 3);
  const auto noisy = with_noise(clean, 12);
  Random random(1);
  const auto holed =
      changed(noisy, [&](float value, int) { return random.uniform() < 0.03 ? kNan : value; });
  for (const Preset preset : kAllPresets) {
    const Image<float> whole = denoise(noisy.view(), {.preset = preset, .peak = 255}).image;
    Image<float> result = denoise(holed.view(), {.preset = preset, .peak = 255}).image;
    for (std::size_t i = 0; i < result.data.size(); ++i) {
      ASSERT_EQ(std::isnan(result.data[i]), std::isnan(holed.data[i]));
      if (std::isnan(result.data[i])) result.data[i] = whole.data[i];
    }
    EXPECT_GT(decibels(result, clean), decibels(whole, clean) - 1.5) << name_of(preset);
  }
}

TEST(NoiseFree, APictureOfNothingButNanComesBack) {
  const auto empty = draw(40, 40, 1, [](int, int, int) { return kNan; });
  for (const std::optional<double> sigma : {std::optional(5.0), {}}) {
    EXPECT_THAT(denoise(empty.view(), {.sigma = sigma}).image.data,
                testing::Each(testing::IsNan()));
  }
}

TEST(NoiseFree, AKnownSampleNeverBecomesNoData) {
  const auto dark = add_noise_clamped(
      draw<std::uint8_t>(90, 90, 1, [](int x, int, int) { return 20 + x; }).view(), {.sigma = 10});
  const auto result = denoise(dark.view(), {.no_data = 60}).image;
  for (std::size_t i = 0; i < dark.data.size(); ++i)
    ASSERT_EQ(result.data[i] == 60, dark.data[i] == 60);
}

}  // namespace
}  // namespace atomsmith
