#include "arrays/filters.h"

#include <cmath>

#include "arrays/gaps.h"
#include "arrays/pyramid.h"
#include "support/matrices.h"

namespace atomsmith::arrays {
namespace {

/// One channel, whose value is a function of the position along each axis.
Region sampled(const Box& box, const std::function<double(int axis, int position)>& factor) {
  Region region = Region::blank(box, 1);
  for (Index i = 0; i < box.count(); ++i) {
    double value = 1;
    for (int axis = 0; axis < box.rank(); ++axis) value *= factor(axis, box.position(i, axis));
    region.planes[0](i) = static_cast<float>(value);
  }
  return region;
}

Box random_box(Random& random, int rank, int least, int most) {
  const auto range = [&] {
    return Range{static_cast<int>(random.below(21)) - 10,
                 least + static_cast<int>(random.below(most - least + 1))};
  };
  return rank == 1   ? Box{range()}
         : rank == 2 ? Box{range(), range()}
                     : Box{range(), range(), range()};
}

float largest_difference(const Region& a, const Region& b) {
  return (a.planes[0] - b.planes[0]).abs().maxCoeff();
}

TEST(Filters, ConvolveAsTheDefinitionSaysAlongEveryAxis) {
  for_each_target([] {
    Random random(1);
    for (int trial = 0; trial < 30; ++trial) {
      const Box box = random_box(random, 1 + trial % 3, 1, trial % 3 == 2 ? 9 : 80);
      const Region noise = sampled(box, [&](int, int) { return random.normal(); });
      const int axis = static_cast<int>(random.below(box.rank()));
      const std::vector<float> taps{0.1F, -0.3F, 1, 0.5F, 0.2F};
      Plane expected = Plane::Zero(box.lines(), box[0].size);
      for (int k = -2; k <= 2; ++k) {
        const Box shifted = box.with(axis, {box[axis].start + k, box[axis].size});
        expected += taps[k + 2] * noise.cut(shifted).planes[0];
      }
      ASSERT_LT((convolved(noise.planes[0], box, axis, taps) - expected).abs().maxCoeff(), 1e-5);
    }
  });
}

TEST(Filters, HaveTheResponseThatWasAskedFor) {
  const auto response = [](double frequency) { return std::exp(0.5 * (1 - std::cos(frequency))); };
  const std::vector<float> taps = taps_for(3, response);
  for (const double frequency : {0.0, 0.7, 2.0, 3.1}) {
    double gain = 0;
    for (int k = -3; k <= 3; ++k) gain += taps[k + 3] * std::cos(frequency * k);
    EXPECT_NEAR(gain, response(frequency), 3e-3);
  }
}

TEST(Filters, ResampleASlowWaveWhereverTheBoxStarts) {
  Random random(2);
  for (int trial = 0; trial < 12; ++trial) {
    const Box box = random_box(random, 1 + trial % 3, 30, 41);
    const auto wave = [](int axis, double x) { return std::cos(0.2 * x + axis); };
    const auto coarse_wave = [&](int axis, int i) { return wave(axis, 2 * i + 0.5); };
    const Box half = box.halved().grown(-4);
    EXPECT_LT(largest_difference(halved(sampled(box, wave), half), sampled(half, coarse_wave)),
              0.02);
    const Box inner = box.grown(-7);
    EXPECT_LT(largest_difference(doubled(sampled(box.halved(), coarse_wave), inner),
                                 sampled(inner, wave)),
              0.02);
  }
}

TEST(Gaps, AreFilledAsIfTheArrayEndedThere) {
  Random random(3);
  for (int rank = 1; rank <= 3; ++rank) {
    const Box known = random_box(random, rank, 3, 8);
    const Region inside = sampled(known, [&](int, int) { return random.normal(); });
    Region region = sampled(known.grown(11), [](int, int) { return NAN; });
    region.paste(inside);
    fill_gaps(region);
    EXPECT_EQ(largest_difference(region, inside.cut(region.box)), 0) << rank;
  }
}

TEST(Pyramid, KeepsAConstantAroundGapsAndMissesOnlyWhatIsWhollyMissing) {
  const Box box{{0, 70}, {0, 45}};
  std::vector<float> samples(box.count(), 7);
  for (Index i = 0; i < box.count(); ++i) {
    if (box.position(i, kX) < 21 || i % 13 == 0) samples[i] = NAN;
  }
  const std::vector<Units> units{{5, 0.5}};
  const Pyramid pyramid(Raster({samples.data(), box}, {}, Job()), units, 9, 8, Job());
  ASSERT_EQ(pyramid.levels(), 3);
  const Plane quarter = pyramid.read(2, pyramid.box(2), std::array{Units{5, 2}}).planes[0];
  EXPECT_TRUE(quarter.leftCols(5).isNaN().all());
  EXPECT_TRUE(quarter.rightCols(13).isOnes(1e-5F));
}

}  // namespace
}  // namespace atomsmith::arrays
