#include <algorithm>
#include <thread>

#include "atomsmith/describe.h"
#include "restoration/noisy.h"

namespace atomsmith {
namespace {

using testing::AllOf;
using testing::HasSubstr;

TEST(Denoise, SlowerPresetsAreBetterAndTheDefaultBeatsThePapersPipeline) {
  for (const int channels : {1, 3}) {
    const auto clean = scene(128, 112, channels);
    const auto noisy = with_noise(clean, 25);
    const auto score = [&](Preset preset) {
      return decibels(denoise(noisy.view(), {.sigma = 25, .preset = preset, .peak = 255}).image,
                      clean);
    };
    const double fast = score(Preset::kFast);
    const double balanced = score(Preset::kBalanced);
    EXPECT_GT(fast, decibels(noisy, clean) + 12);
    EXPECT_GT(balanced, std::max(fast, score(Preset::kPaper)));
    EXPECT_GT(score(Preset::kBest), balanced + 1);
  }
}

TEST(Denoise, IsAsGoodOnEveryInstructionSet) {
  const auto clean = scene(96, 80, 3);
  const auto noisy = with_noise(clean, 20);
  const double usual = decibels(denoise(noisy.view()).image, clean);
  for_each_target([&] { EXPECT_NEAR(decibels(denoise(noisy.view()).image, clean), usual, 0.05); });
}

TEST(Denoise, GivesTheSameBitsOnAnyNumberOfThreadsAndFromTwoCallersAtOnce) {
  const auto clean = shapes(400, 300, 3);
  for (const auto& noisy : {with_noise(clean, 20), with_blurred_noise(clean, 10)}) {
    const auto alone = denoise(noisy.view(), {}, {.threads = 1});
    Denoised<float> other;
    std::thread second([&] { other = denoise(noisy.view(), {}, {.threads = 2}); });
    EXPECT_EQ(denoise(noisy.view(), {}, {.threads = 3}).image.data, alone.image.data);
    second.join();
    EXPECT_EQ(other.image.data, alone.image.data);
    EXPECT_EQ(other.dictionary, alone.dictionary);
  }
}

TEST(Denoise, FollowsTheScaleAndOffsetOfTheSamples) {
  const auto noisy = with_noise(scene(96, 80, 3), 15);
  const auto plain = denoise(noisy.view());
  for (const auto& [scale, offset] :
       {std::pair{1e-200, 0.0}, {1.0 / 255, -0.5}, {1e200, 0}, {1, 1e12}}) {
    const auto moved =
        changed<double>(noisy, [&](double value, int) { return value * scale + offset; });
    const auto result = denoise(moved.view());
    EXPECT_NEAR(result.sigma / scale, plain.sigma, 1e-3);
    const auto back =
        changed(result.image, [&](double value, int) { return (value - offset) / scale; });
    EXPECT_LT(distance(back, plain.image), 0.1) << scale;
  }
}

TEST(Denoise, TreatsEightAndSixteenBitsAlike) {
  const auto narrow = add_noise_clamped(scene<std::uint8_t>().view(), {.sigma = 15});
  const auto wide = changed<std::uint16_t>(narrow, [](int value, int) { return 257 * value; });
  const auto back =
      changed(denoise(wide.view()).image, [](double value, int) { return value / 257; });
  EXPECT_LT(distance(back, denoise(narrow.view()).image), 0.35);
}

TEST(Denoise, ReturnsConstantPicturesAndThoseWithoutNoiseUnchanged) {
  const auto constant = draw(40, 30, 3, [](int, int, int) { return 0.3; });
  const auto noisy = with_noise(scene(), 10);
  for (const Preset preset : kAllPresets) {
    EXPECT_EQ(denoise(constant.view(), {.preset = preset}).image.data, constant.data);
    EXPECT_EQ(denoise(constant.view(), {.sigma = 5, .preset = preset}).image.data, constant.data);
    EXPECT_EQ(denoise(noisy.view(), {.sigma = 0, .preset = preset}).image.data, noisy.data);
    EXPECT_EQ(denoise(noisy.view(), {.preset = preset, .strength = 0}).image.data, noisy.data);
  }
  const auto tinted = draw<std::uint8_t>(40, 30, 3, [](int, int, int c) { return 100 * c; });
  EXPECT_EQ(denoise(tinted.view()).image.data, tinted.data);
  EXPECT_EQ(denoise(tinted.view(), {.sigma = 20}).image.data, tinted.data);
}

TEST(Denoise, CoversEveryPixelOfSmallAndThinPictures) {
  for (const Preset preset : kAllPresets) {
    for (const auto& [width, height] : {std::pair{1, 1}, {9, 9}, {5, 300}, {300, 1}, {33, 47}}) {
      const auto clean = draw(width, height, 1, [](int, int, int) { return 100; });
      const auto noisy = with_noise(clean, 10);
      const auto result = denoise(noisy.view(), {.sigma = 10, .preset = preset, .peak = 255}).image;
      ASSERT_EQ(std::pair(result.width, result.height), std::pair(width, height));
      // Mirroring turns the noise of a single line into stripes, which look like a picture.
      if (height == 1) {
        EXPECT_LT(distance(result, clean), 1.1 * distance(noisy, clean))
            << width << name_of(preset);
        continue;
      }
      EXPECT_LT(distance(result, clean), 0.6 * distance(noisy, clean)) << width << name_of(preset);
      for (std::size_t i = 0; i < noisy.data.size(); ++i) ASSERT_NE(result.data[i], noisy.data[i]);
    }
  }
}

TEST(Denoise, UndoesTheClippingOfABlackAndWhiteStepAndNeverWraps) {
  const auto step = draw<std::uint8_t>(96, 96, 1, [](int x, int, int) { return x < 48 ? 0 : 255; });
  const auto noisy = add_noise_clamped(step.view(), {.sigma = 25});
  for (const std::optional<double> sigma : {std::optional(25.0), {}}) {
    const auto result = denoise(noisy.view(), {.sigma = sigma});
    // The mean of the clipped samples is 10 away from the truth.
    EXPECT_LT(distance(result.image, step), 3.5);
    for (std::size_t i = 0; i < step.data.size(); ++i)
      ASSERT_NEAR(result.image.data[i], step.data[i], 120);
  }
}

TEST(Denoise, KeepsAlphaAndTreatsGreyInRgbaAsGrey) {
  const auto grey = add_noise_clamped(scene<std::uint8_t>().view());
  for (const int channels : {2, 4}) {
    const auto with_alpha = [&](const Image<std::uint8_t>& image) {
      return draw<std::uint8_t>(96, 80, channels, [&](int x, int y, int c) {
        return c == channels - 1 ? 1 + x * y % 255 : sample_at(image, x, y);
      });
    };
    EXPECT_EQ(denoise(with_alpha(grey).view()).image.data,
              with_alpha(denoise(grey.view()).image).data);
  }
}

TEST(Denoise, StrengthSetsHowMuchIsRemoved) {
  const auto noisy = with_noise(scene(), 15);
  const auto removed = [&](double strength) {
    return distance(denoise(noisy.view(), {.strength = strength}).image, noisy);
  };
  EXPECT_NEAR(removed(0.5), removed(1) / 2, 1e-3);
  EXPECT_GT(removed(3), removed(1) + 0.3);
}

TEST(Denoise, KeepsStarsOfAnyBrightness) {
  for (const double width : {0.1, 0.8, 1.5}) {
    const std::array heights{12.0, 30.0, 1e3, 1e5};
    const auto sky = draw(160, 80, 1, [&](int x, int y, int) {
      const double radius = std::hypot(x % 40 - 20, y % 40 - 20) / width;
      return 50 + heights.at(x / 40) * std::exp(-radius * radius / 2);
    });
    for (const Preset preset : kOwnPresets) {
      const auto result = denoise(with_noise(sky, 1).view(), {.preset = preset}).image;
      EXPECT_LT(distance(result, sky), 0.6);
      for (int x = 20; x < 160; x += 40)
        EXPECT_NEAR(sample_at(result, x, 20), sample_at(sky, x, 20), 3);
    }
  }
}

TEST(Denoise, IsNotMisledByAFewExtremeSamples) {
  auto clean = shapes();
  auto noisy = with_noise(clean, 10);
  const double usual = distance(denoise(noisy.view()).image, clean);
  clean.data[500] = noisy.data[500] = 3e38F;
  clean.data[9000] = noisy.data[9000] = -1e20F;
  const auto result = denoise(noisy.view());
  EXPECT_NEAR(result.sigma, 10, 0.5);
  EXPECT_LT(distance(result.image, clean), 1.1 * usual);
}

TEST(Denoise, LeavesNoSeamBetweenSections) {
  // Wide enough that the half-size level has sections too, with a seam of their own.
  const auto clean = draw(
      2800, 200, 1, [](int x, int y, int) { return 100 + 40 * std::sin(x / 30.0 + y / 50.0); });
  for (const auto& noisy : {with_noise(clean, 20), with_blurred_noise(clean, 8)}) {
    const auto result = denoise(noisy.view(), {.preset = Preset::kFast}).image;
    const auto jump_at = [&](int x) {
      const auto error = [&](int at, int y) {
        return sample_at(result, at, y) - sample_at(clean, at, y);
      };
      double sum = 0;
      for (int y = 0; y < 200; ++y) sum += std::abs(error(x, y) - error(x - 1, y));
      return sum / 200;
    };
    double largest_elsewhere = 0;
    for (int x = 700; x < 890; ++x) largest_elsewhere = std::max(largest_elsewhere, jump_at(x));
    for (const int seam : {933, 1400, 1866}) EXPECT_LE(jump_at(seam), largest_elsewhere) << seam;
    EXPECT_LT(distance(result, clean), 3);
  }
}

TEST(Denoise, ReturnsADictionaryThatGivesTheSameResultAgain) {
  const auto noisy = with_noise(scene(200, 200), 10);
  for (const Preset preset : {Preset::kBalanced, Preset::kPaper}) {
    const auto first = denoise(noisy.view(), {.preset = preset, .peak = 255});
    EXPECT_EQ(first.dictionary.rows(), 64);
    EXPECT_TRUE(first.dictionary.colwise().norm().isOnes(1e-4F));
    const auto cosines = denoise(noisy.view(), {.preset = preset, .algorithm = "dct", .peak = 255});
    EXPECT_FALSE(first.dictionary.isApprox(cosines.dictionary, 1e-2F));
    const auto again =
        denoise(noisy.view(),
                {.preset = preset, .dictionary = first.dictionary.cast<double>(), .peak = 255});
    EXPECT_EQ(again.image.data, first.image.data);
  }
}

TEST(Denoise, TakesADictionaryOfAnyPatchSize) {
  const auto clean = shapes(60, 36);
  const auto noisy = with_noise(clean, 15);
  for (const int size : {1, 5, 12, 50}) {
    const auto result =
        denoise(noisy.view(),
                {.sigma = 15,
                 .dictionary = Dense::Identity(Index{size} * size, std::min(size * size, 30))});
    EXPECT_LT(distance(result.image, clean), distance(noisy, clean)) << size;
  }
}

TEST(Denoise, ReportsRisingProgressAndStopsWhenAsked) {
  const auto noisy = with_noise(shapes(1300, 100), 15);
  std::vector<double> fractions;
  denoise(noisy.view(), {}, {.threads = 1, .on_progress = [&](const Progress& progress) {
                               fractions.push_back(progress.fraction);
                               return true;
                             }});
  ASSERT_GT(fractions.size(), 20);
  for (std::size_t i = 1; i < fractions.size(); ++i) {
    ASSERT_THAT(fractions[i] - fractions[i - 1], AllOf(testing::Ge(-1e-12), testing::Lt(0.1)));
  }
  EXPECT_EQ(fractions.back(), 1);
  for (const double limit : {0.0, 0.05, 0.4, 0.99}) {
    const Execution stop{
        .on_progress = [&](const Progress& progress) { return progress.fraction < limit; }};
    EXPECT_THROW(denoise(noisy.view(), {}, stop), Cancelled);
  }
}

TEST(Denoise, RefusesBadPicturesAndNamesTheCause) {
  auto image = scene(20, 10, 3);
  const auto refused = [](const ImageView<float>& view) {
    return refusal([&] { return denoise(view); });
  };
  EXPECT_THAT(refused({image.data, 65536, 65536, 3}), HasSubstr("at most 268435456 pixels"));
  EXPECT_THAT(refused({image.data, 0, 10, 3}), HasSubstr("at least one pixel"));
  EXPECT_THAT(refused({image.data, 20, 6, 5}), HasSubstr("1 to 4 channels"));
  EXPECT_THAT(refused({image.data, 20, 11, 3}), AllOf(HasSubstr("660"), HasSubstr("600")));
  constexpr float kInfinity = std::numeric_limits<float>::infinity();
  for (const float bad : {kInfinity, -kInfinity}) {
    image.data[(7 * 20 + 4) * 3 + 2] = bad;
    EXPECT_THAT(refused(image.view()), HasSubstr("row 7, column 4, channel 2"));
    image.data[0] = bad;
    EXPECT_THAT(refused(image.view()), HasSubstr("row 0, column 0, channel 0"));
    image.data[0] = 0;
  }
}

TEST(Denoise, RefusesBadOptionsByName) {
  const auto image = scene(20, 10);
  const std::vector<std::pair<DenoiseOptions, const char*>> cases{
      {{.sigma = -1}, "sigma"},
      {{.sigma = kNan}, "sigma"},
      {{.strength = -1}, "strength"},
      {{.peak = 0}, "peak"},
      {{.sigma = 5, .preset = Preset::kPaper, .peak = 1e-30}, "peak"},
      {{.algorithm = "svd"}, "algorithm"},
      {{.algorithm = "ksvd", .dictionary = Dense::Identity(64, 64)}, "algorithm"},
      {{.dictionary = Dense::Identity(60, 60)}, "dictionary"},
      {{.dictionary = Dense::Identity(Index{129} * 129, 1)},
       "dictionary must hold patches at most"},
      {{.dictionary = Dense::Constant(64, 3, kNan)}, "dictionary"},
      {{.dictionary = Dense(64, 0)}, "dictionary"}};
  for (const auto& [options, name] : cases) {
    EXPECT_THAT(refusal([&] { return denoise(image.view(), options); }), testing::StartsWith(name));
  }
}

TEST(Denoise, GivesFiniteResultsNearTheInputForRandomPicturesAndOptions) {
  for (int seed = 0; seed < 150; ++seed) {
    SCOPED_TRACE(seed);
    Random random(seed);
    const auto pick = [&](int count) { return static_cast<int>(random.below(count)); };
    const double scale = std::pow(10, pick(50) - 25);
    const int kind = pick(7);
    const int width = 1 + pick(pick(2) == 0 ? 14 : 110);
    const int height = 1 + pick(70);
    const auto image = draw(width, height, 1 + pick(4), [&](int x, int y, int c) {
      const std::array<double, 7> kinds{random.normal(),
                                        1.0 * ((x / 3 + y) % 2),
                                        random.uniform() < 0.01 ? 1.0 : 0.0,
                                        std::exp(5 * random.normal()),
                                        c == 1 ? random.uniform() : 0,
                                        x + 0.5 * y * c,
                                        x < 30 ? 0 : std::round(x * random.uniform())};
      return scale * kinds.at(kind);
    });
    DenoiseOptions options{.preset = kOwnPresets.at(pick(5) / 2), .strength = 2 * random.uniform()};
    if (pick(3) == 0) options.sigma = scale * std::pow(10, pick(40) - 20);
    const auto result = denoise(image.view(), options);
    ASSERT_TRUE(std::isfinite(result.sigma) && result.dictionary.allFinite());
    const auto [low, high] = std::ranges::minmax(image.data);
    const double reach = std::min(12 * result.sigma, 1.0 * high - low);
    ASSERT_LE(distance(result.image, image), reach);
  }
}

}  // namespace
}  // namespace atomsmith
