#include <Eigen/Cholesky>
#include <algorithm>
#include <set>
#include <vector>

#include "restoration/collaborative/group_filter.h"
#include "restoration/collaborative/matching.h"
#include "restoration/collaborative/strips.h"
#include "support/matrices.h"

namespace atomsmith::restoration {
namespace {

using simd::Buffer;

Buffer<float> gaussian_values(Index count, Random& random) {
  Buffer<float> values(count);
  for (float& value : values) value = static_cast<float>(random.normal());
  return values;
}

TEST(Matching, FindsTheNearestPatchesAndAlwaysTheReference) {
  constexpr Index kStride = 90;
  Random random(1);
  auto pixels = gaussian_values(kStride * 81, random);
  // Far from zero, where the 16 bits wrap around.
  for (float& pixel : pixels) pixel = 1023 + std::round(pixel * kSearchLevels) / kSearchLevels;
  for_each_target([&] {
    Buffer<std::int32_t> pairs(kStride * 80);
    pair_up(pixels.data(), &pixels[kStride], std::ssize(pairs), pairs.data());
    for (const auto& [cols, rows, count] : {std::array{16, 8, 16}, {32, 24, 32}, {64, 64, 48}}) {
      const Search search{pairs.data(), kStride, cols, rows, 5, 3, 7, 6};
      const auto distance = [&](int match) {
        const float* candidate = &pixels[match / kSearchSide * kStride + match % kSearchSide];
        double sum = 0;
        for (int y = 0; y < 6; ++y) {
          for (int x = y / 2 % 2; x < 7; x += 2) {
            sum += std::pow(candidate[y * kStride + x] - pixels[(3 + y) * kStride + 5 + x], 2);
          }
        }
        return sum;
      };
      std::vector<double> all;
      for (int i = 0; i < cols * rows; ++i)
        all.push_back(distance(i / cols * kSearchSide + i % cols));
      std::ranges::sort(all);
      std::vector<std::int32_t> matches(cols * rows + 16);
      find_matches(search, count, matches.data());
      const std::set<int> found(matches.begin(), matches.begin() + count);
      EXPECT_EQ(std::ssize(found), count);
      EXPECT_TRUE(found.contains(3 * kSearchSide + 5));
      for (const int match : found) EXPECT_LE(distance(match), all[count - 1] * 1.001);
    }
  });
}

TEST(Matching, KeepsTheReferenceAmongEqualPatches) {
  const Buffer<std::int32_t> pixels(Index{48} * 48, 3);
  std::vector<std::int32_t> matches(32 * 32 + 16);
  find_matches({pixels.data(), 48, 32, 32, 31, 31, 8, 8}, 16, matches.data());
  EXPECT_THAT(std::span(matches).first(16), testing::Contains(31 * kSearchSide + 31));
}

TEST(Strips, HoldEveryPatchAsARunAndFoldBackToItsPixels) {
  constexpr Index kStride = 50;
  Random random(2);
  const auto pixels = gaussian_values(kStride * 20, random);
  for_each_target([&] {
    for (const int width : {4, 7, 8, 10}) {
      const StripLayout layout{width, 30, 20};
      Buffer<float> strips(layout.size());
      unfold(layout, pixels.data(), kStride, strips.data());
      for (int i = 0; i < 48; ++i) {
        EXPECT_EQ(strips[layout.offset(9, 5) + i],
                  pixels[(5 + i / width) * kStride + 9 + i % width]);
      }
      Buffer<float> sums(pixels.size());
      fold(layout, strips.data(), sums.data(), kStride);
      for (int x = 0; x < kStride; ++x) {
        const int copies = std::max(std::min({x + 1, width, 30 - x}), 0);
        EXPECT_NEAR(sums[7 * kStride + x], copies * pixels[7 * kStride + x], 1e-5);
      }
      EXPECT_THAT(strips, testing::Each(0.0F));
    }
  });
}

/// Patches one after another stand in for strips, so that each estimate can be read back.
struct Filtered {
  Dense estimates;
  int atoms;

  Filtered(const Dense& pilot, const Dense& noisy, Refit refit, const GroupRule& rule, int planes,
           float variance = 1) {
    const int length = static_cast<int>(pilot.rows()) / planes;
    const int count = static_cast<int>(pilot.cols());
    const auto by_plane = [&](const Dense& patches) {
      Matrix<float> strips(length, planes * count);
      for (Index c = 0; c < planes; ++c) {
        strips.middleCols(c * count, count) = patches.middleRows(c * length, length).cast<float>();
      }
      return strips;
    };
    std::vector<int> offsets(count);
    for (int j = 0; j < count; ++j) offsets[j] = j * length;
    const std::vector<float> window(length, 0.5F);
    Matrix<float> sums = Matrix<float>::Zero(length, Index{planes + 1} * count);
    atoms = GroupFilter::make({count, length, planes}, refit, rule, window.data())
                ->filter({Index{length} * count, by_plane(pilot).data(), by_plane(noisy).data(),
                          sums.data()},
                         offsets.data(), variance);
    estimates.resize(pilot.rows(), count);
    for (Index c = 0; c < planes; ++c) {
      estimates.middleRows(c * length, length) =
          sums.middleCols(c * count, count).cwiseQuotient(sums.rightCols(count)).cast<double>();
    }
  }
};

Dense gaussian_matrix(Index rows, Index cols, Random& random) {
  return Dense::NullaryExpr(rows, cols, [&] { return random.normal(); });
}

TEST(GroupFilter, EqualsTheWienerFilterOfThePilotFromEitherSide) {
  Random random(3);
  for (const auto& [length, planes, count, rank] :
       {std::array{48, 1, 32, 6}, {16, 1, 32, 16}, {80, 3, 16, 15}}) {
    const Dense pilot = gaussian_matrix(Index{length} * planes, rank, random) *
                        gaussian_matrix(rank, count, random);
    const Dense noisy = pilot + gaussian_matrix(pilot.rows(), count, random);
    const Dense p = pilot.colwise() - pilot.rowwise().mean();
    const Dense y = noisy.colwise() - noisy.rowwise().mean();
    const Dense inverse = (p.transpose() * p + 0.8 * count * Dense::Identity(count, count))
                              .llt()
                              .solve(p.transpose());
    const Dense mean = (0.25 * noisy + 0.75 * pilot).rowwise().mean().replicate(1, count);
    for_each_target([&, planes = planes] {
      const Filtered codes(pilot, noisy, Refit::kCodes, {0.8F, 0, 0, 0.25F, 1}, planes);
      const Filtered atoms(pilot, noisy, Refit::kAtoms, {0.2F, 0, 0, 0.25F, 1}, planes, 4);
      EXPECT_LT((codes.estimates - mean - p * inverse * y).norm(), 1e-4 * y.norm());
      EXPECT_LT((atoms.estimates - mean - y * inverse * p).norm(), 1e-4 * y.norm());
    });
  }
}

TEST(GroupFilter, AddsAtomsOnlyUntilTheBoundIsMet) {
  Random random(4);
  const Dense faint = 0.1 * gaussian_matrix(48, 32, random);
  const Dense strong = faint + gaussian_matrix(48, 3, random) * gaussian_matrix(3, 32, random);
  const GroupRule rule{1, 1, 0, 1, 0};
  EXPECT_EQ(Filtered(faint, faint, Refit::kCodes, rule, 1).atoms, 0);
  EXPECT_THAT(Filtered(strong, strong, Refit::kCodes, rule, 1).atoms, testing::AnyOf(3, 4));
}

}  // namespace
}  // namespace atomsmith::restoration
