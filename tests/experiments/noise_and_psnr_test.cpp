#include "restoration/pictures.h"

namespace atomsmith {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

TEST(Noise, IsWhiteGaussianAndUnclipped) {
  const auto black = draw<std::uint8_t>(300, 300, 1, [](int, int, int) { return 0; });
  const Image<float> noisy = add_noise(black.view(), {.sigma = 20, .seed = 3});
  const Eigen::Index count = std::ssize(noisy.data);
  const Eigen::ArrayXd noise = Eigen::ArrayXf::Map(noisy.data.data(), count).cast<double>() / 20;
  EXPECT_NEAR(noise.mean(), 0, 0.015);
  EXPECT_NEAR(noise.square().mean(), 1, 0.02);
  EXPECT_NEAR(noise.square().square().mean(), 3, 0.15);
  EXPECT_NEAR((noise.head(count - 1) * noise.tail(count - 1)).mean(), 0, 0.015);
}

TEST(Noise, FollowsTheSeedAndSparesAlpha) {
  const auto clean = scene<std::uint8_t>(9, 9, 4);
  const Image<float> noisy = add_noise(clean.view(), {.seed = 1});
  EXPECT_EQ(noisy.data, add_noise(clean.view(), {.seed = 1}).data);
  EXPECT_NE(noisy.data, add_noise(clean.view(), {.seed = 2}).data);
  for (std::size_t i = 0; i < clean.data.size(); ++i) {
    EXPECT_EQ(noisy.data[i] == clean.data[i], i % 4 == 3);
  }
}

TEST(Noise, InThePicturesTypeIsRoundedAndClamped) {
  const auto step = draw<std::uint8_t>(40, 40, 1, [](int x, int, int) { return x < 20 ? 0 : 255; });
  const Image<float> exact = add_noise(step.view());
  const Image<std::uint8_t> clamped = add_noise_clamped(step.view());
  for (std::size_t i = 0; i < step.data.size(); ++i) {
    EXPECT_NEAR(clamped.data[i], std::clamp(exact.data[i], 0.0F, 255.0F), 0.5001);
  }
}

TEST(Psnr, ClipsTheImageAndIgnoresAlpha) {
  const Image<std::uint8_t> clean{{0, 9, 255, 9, 100, 9, 100, 9}, 2, 2, 2};
  const Image<float> image{{-50, 300, 104, 97}, 2, 2, 1};
  EXPECT_NEAR(psnr(image.view(), clean.view()), 10 * std::log10(255.0 * 255 / (25.0 / 4)), 1e-9);
  EXPECT_EQ(psnr(clean.view(), clean.view()), std::numeric_limits<double>::infinity());
}

TEST(Psnr, TakesWhiteFromTheCleanPicturesType) {
  const Image<double> unit{{0.5}, 1, 1}, near_unit{{0.6}, 1, 1};
  const Image<std::uint16_t> deep{{0}, 1, 1}, near_deep{{1}, 1, 1};
  EXPECT_NEAR(psnr(near_unit.view(), unit.view()), 20, 1e-9);
  EXPECT_NEAR(psnr(near_deep.view(), deep.view()), 20 * std::log10(65535), 1e-9);
}

TEST(Grey, IsLumaAndKeepsGreyAsItIs) {
  const Image<std::uint8_t> colour{{77, 77, 77, 1, 0, 100, 0, 2}, 2, 1, 4};
  EXPECT_THAT(to_grey(colour.view()).data, ElementsAre(77, testing::FloatEq(58.7F)));
}

TEST(NoiseAndPsnr, RefuseBadInput) {
  Image<float> image = scene(4, 3);
  EXPECT_THAT(refusal([&] { return add_noise(image.view(), {.sigma = -1}); }), HasSubstr("sigma"));
  EXPECT_THAT(refusal([&] { return psnr(image.view(), scene(3, 4).view()); }),
              HasSubstr("4×3×1, but is 3×4×1"));
  EXPECT_THAT(refusal([&] { return psnr(image.view(), image.view(), {.peak = 0}); }),
              HasSubstr("peak"));
  image.data[6] = kNan;
  EXPECT_THAT(refusal([&] { return to_grey(image.view()); }), HasSubstr("NaN at row 1, column 2"));
}

}  // namespace
}  // namespace atomsmith
