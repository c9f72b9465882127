#include "atomsmith/inpaint.h"

#include "restoration/pictures.h"

namespace atomsmith {
namespace {

using testing::HasSubstr;
using MaskImage = Image<std::uint8_t>;

template <class Missing>
MaskImage mask_where(int width, int height, const Missing& missing) {
  return draw<std::uint8_t>(width, height, 1, [&](int x, int y, int) { return missing(x, y); });
}

MaskImage scattered(int width, int height, double share = 0.5) {
  return mask_where(width, height, [&](int x, int y) { return Random(x, y).uniform() < share; });
}

template <Sample T>
Image<T> hidden(Image<T> image, const MaskImage& mask, T value = 0) {
  for (std::size_t i = 0; i < image.data.size(); ++i) {
    if (mask.data[i / image.channels] != 0) image.data[i] = value;
  }
  return image;
}

template <Sample T>
Image<T> restored(const Image<T>& clean, const MaskImage& mask) {
  return inpaint(hidden(clean, mask).view(), mask.view());
}

/// The root-mean-square error in the holes alone.
template <Sample T>
double hole_error(const Image<T>& clean, const MaskImage& mask) {
  const auto missing = std::ranges::count_if(mask.data, std::identity{});
  const double share = static_cast<double>(missing) / static_cast<double>(mask.data.size());
  return 255 * std::pow(10, -decibels(restored(clean, mask), clean) / 20) / std::sqrt(share);
}

template <class T>
class InpaintTypes : public testing::Test {};
using Samples = testing::Types<std::uint8_t, std::uint16_t, float, double>;
TYPED_TEST_SUITE(InpaintTypes, Samples);

TYPED_TEST(InpaintTypes, KeepsKnownPixelsAndIgnoresHiddenOnes) {
  using T = TypeParam;
  const T junk =
      std::integral<T> ? std::numeric_limits<T>::max() : std::numeric_limits<T>::quiet_NaN();
  const MaskImage mask = scattered(21, 18);
  for (int channels = 1; channels <= 4; ++channels) {
    const Image<T> clean = scene<T>(21, 18, channels);
    const Image<T> result = restored(clean, mask);
    EXPECT_EQ(hidden(result, mask).data, hidden(clean, mask).data);
    EXPECT_EQ(inpaint(hidden(clean, mask, junk).view(), mask.view()).data, result.data);
    EXPECT_GT(decibels(result, clean), 28);
  }
}

// A smooth fill is off by about the stripes' own deviation, which is 49 in grey.
TEST(Inpaint, ContinuesATextureThroughAScratch) {
  const MaskImage scratch =
      mask_where(48, 80, [](int x, int y) { return std::abs(2 * x - y) < 6; });
  EXPECT_LT(hole_error(scene(48, 80), scratch), 12);
  EXPECT_LT(hole_error(scene(48, 80, 3), scratch), 12);
}

TEST(Inpaint, FillsScatteredPixelsAcrossTiles) {
  EXPECT_LT(hole_error(scene(300, 60), scattered(300, 60)), 6);
}

TEST(Inpaint, ContinuesAnEdgeThroughAHoleWiderThanAPatch) {
  const auto edge = draw(100, 100, 1, [](int, int y, int) { return y < 50 ? 50 : 200; });
  const MaskImage hole =
      mask_where(100, 100, [](int x, int y) { return std::hypot(x - 50, y - 50) < 15; });
  EXPECT_LT(hole_error(edge, hole), 15);
}

TEST(Inpaint, ContinuesARampThroughAHoleWiderThanATile) {
  const auto ramp = draw(400, 300, 1, [](int x, int y, int) { return 0.4 * x + 0.2 * y; });
  const MaskImage hole =
      mask_where(400, 300, [](int x, int y) { return std::hypot(x - 200, y - 150) < 100; });
  EXPECT_LT(hole_error(ramp, hole), 3);
}

TEST(Inpaint, DoesNotDependOnTheScaleOrOffset) {
  const MaskImage mask = scattered(40, 40);
  const Image<double> expected = restored(scene<double>(40, 40), mask);
  for (const double scale : {1e-200, 1e-6, 1e200}) {
    const auto scaled = draw<double>(
        40, 40, 1, [&](int x, int y, int) { return (scene_at(x, y, 0) - 1e6) * scale; });
    Image<double> result = restored(scaled, mask);
    for (double& value : result.data) value = value / scale + 1e6;
    EXPECT_GT(decibels(result, expected), 45);
  }
}

TEST(Inpaint, IsNotSpoiltByAnExtremeSampleFarFromTheHoles) {
  const MaskImage scratch =
      mask_where(200, 80, [](int x, int y) { return x < 40 && std::abs(2 * x - y) < 6; });
  for (const float extreme : {-1e20F, 1e20F}) {
    Image<float> marked = scene(200, 80);
    marked.data[199] = extreme;
    Image<float> result = restored(marked, scratch);
    result.data[199] = scene(200, 80).data[199];
    EXPECT_NEAR(decibels(result, scene(200, 80)),
                decibels(restored(scene(200, 80), scratch), scene(200, 80)), 1);
  }
}

TEST(Inpaint, GivesTheSameBitsAtAnyThreadCount) {
  const Image<float> image = scene(300, 24);
  const MaskImage mask = scattered(300, 24, 0.8);
  EXPECT_EQ(inpaint(image.view(), mask.view(), {}, {.threads = 1}).data,
            inpaint(image.view(), mask.view(), {}, {.threads = 2}).data);
}

TEST(Inpaint, KeepsAGreyCanvasGreyAndOpaque) {
  const MaskImage mask = scattered(30, 30);
  const auto canvas = [](const Image<std::uint8_t>& grey) {
    return draw<std::uint8_t>(
        30, 30, 4, [&](int x, int y, int c) { return c == 3 ? 255 : grey.data[30 * y + x]; });
  };
  const auto grey = scene<std::uint8_t>(30, 30);
  EXPECT_EQ(restored(canvas(grey), mask).data, canvas(restored(grey, mask)).data);
}

TEST(Inpaint, ReadsMasksAsPaintProgramsSaveThem) {
  const Image<float> image = scene(20, 20);
  const MaskImage mask = scattered(20, 20, 0.2);
  using Colour = std::array<int, 4>;
  const std::array<std::array<Colour, 2>, 3> styles{{{{{0, 0, 0, 255}, {0, 0, 9, 255}}},
                                                     {{{0, 0, 0, 0}, {0, 0, 0, 255}}},
                                                     {{{255, 255, 255, 0}, {255, 0, 0, 80}}}}};
  for (const auto& style : styles) {
    const auto painted = draw<std::uint8_t>(
        20, 20, 4, [&](int x, int y, int c) { return style[mask.data[20 * y + x]][c]; });
    EXPECT_EQ(inpaint(image.view(), painted.view()).data, restored(image, mask).data);
  }
}

TEST(Inpaint, CopesWithOddSizesAndExtremeMasks) {
  for (const auto& [width, height] : {std::pair{1, 1}, {2, 1}, {1, 77}, {5, 300}, {9, 9}}) {
    const Image<float> clean = scene(width, height);
    const auto where = [&](auto missing) { return mask_where(width, height, missing); };
    EXPECT_EQ(restored(clean, where([](int, int) { return false; })).data, clean.data);
    EXPECT_THAT(restored(clean, where([](int x, int y) { return x + y > 0; })).data,
                testing::Each(clean.data[0]));
    EXPECT_GT(
        decibels(restored(clean, where([](int x, int y) { return (x + y) % 3 == 1; })), clean), 15);
  }
}

TEST(Inpaint, ReportsRisingProgressAndCancels) {
  const Image<float> image = scene(60, 60);
  const MaskImage mask = scattered(60, 60);
  std::vector<double> seen;
  double limit = 2;
  const Execution execution{.threads = 1, .on_progress = [&](const Progress& progress) {
                              seen.push_back(progress.fraction);
                              return progress.fraction < limit;
                            }};
  inpaint(image.view(), mask.view(), {}, execution);
  EXPECT_TRUE(std::ranges::is_sorted(seen, [](double a, double b) { return a < b - 1e-12; }));
  EXPECT_EQ(seen.back(), 1);
  limit = 0.5;
  EXPECT_THROW(inpaint(image.view(), mask.view(), {}, execution), Cancelled);
}

TEST(Inpaint, LeavesNanAndNoDataOutsideTheMaskAndTakesNothingFromThem) {
  const MaskImage mask =
      draw<std::uint8_t>(96, 80, 1, [](int x, int y, int) { return x > 20 && y % 9 < 2; });
  const auto filled_beside = [&](float gap) {
    const auto image =
        draw(96, 80, 1, [&](int x, int y, int) { return x <= 20 ? gap : 50.0 + x + y; });
    return inpaint(image.view(), mask.view(), {.no_data = -9999}).data;
  };
  const std::vector<float> beside_nan = filled_beside(kNan);
  const std::vector<float> beside_no_data = filled_beside(-9999);
  for (int i = 0; i < 96 * 80; ++i) {
    const int x = i % 96;
    const int y = i / 96;
    if (x <= 20) {
      ASSERT_TRUE(std::isnan(beside_nan[i]) && beside_no_data[i] == -9999);
    } else {
      ASSERT_EQ(beside_nan[i], beside_no_data[i]);
      ASSERT_NEAR(beside_nan[i], 50 + x + y, 3);
    }
  }
}

TEST(Inpaint, RefusesBadInput) {
  Image<float> image = scene(6, 4);
  const auto refused = [&](const MaskImage& mask) {
    return refusal([&] { return inpaint(image.view(), mask.view()); });
  };
  EXPECT_THAT(refused(scattered(4, 6)), HasSubstr("size, 6×4, but is 4×6"));
  EXPECT_THAT(refused(scattered(6, 4, 1)), HasSubstr("marks them all as missing"));
  EXPECT_THAT(refused({{0, 0}, 6, 4}), HasSubstr("mask must have 24 values"));
  image.data[8] = std::numeric_limits<float>::infinity();
  EXPECT_THAT(refused(scattered(6, 4, 0)), HasSubstr("at row 1, column 2"));
  image = scene(6, 4, 4);
  image.data[7] = std::numeric_limits<float>::infinity();
  EXPECT_THAT(refused(scattered(6, 4, 0)), HasSubstr("column 1, channel 3"));
}

}  // namespace
}  // namespace atomsmith
