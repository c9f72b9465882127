#include <set>

#include "arrays/images.h"
#include "arrays/tiles.h"
#include "atomsmith/learn.h"
#include "restoration/paper/paper.h"
#include "restoration/pictures.h"

namespace atomsmith {
namespace {

using testing::HasSubstr;

constexpr double kSigma = 20;

Image<float> noisy_scene(int width = 96, int height = 80) {
  return add_noise(scene(width, height).view(), {kSigma});
}

PaperRun run(const Image<float>& noisy, const std::string& algorithm, int threads = 0) {
  return run_paper_denoising(noisy.view(), {}, {algorithm, kSigma}, {.threads = threads});
}

/// Elad and Aharon's average, a patch at a time in double.
Dense textbook_denoise(const Image<float>& noisy, const Dense& atoms) {
  const Dense pixels =
      Matrix<float>::Map(noisy.data.data(), noisy.width, noisy.height).cast<double>();
  const Encoder<double> encoder(atoms, {.max_residual = 8 * 1.15 * kSigma});
  Dense sum = 30 / kSigma * pixels;
  Dense weight = Dense::Constant(noisy.width, noisy.height, 30 / kSigma);
  for (int y = 0; y + 8 <= noisy.height; ++y) {
    for (int x = 0; x + 8 <= noisy.width; ++x) {
      const double mean = pixels.block(x, y, 8, 8).mean();
      const Dense patch = (pixels.block(x, y, 8, 8).array() - mean).reshaped();
      sum.block(x, y, 8, 8).array() +=
          reconstruct(encoder.encode(patch), atoms).reshaped(8, 8).array() + mean;
      weight.block(x, y, 8, 8).array() += 1;
    }
  }
  return sum.cwiseQuotient(weight);
}

TEST(Paper, EqualsTheTextbookAverageAcrossTilesAndSections) {
  for (const auto& [width, height] : {std::pair{141, 139}, {arrays::kSectionSide + 1, 12}}) {
    const Image<float> noisy = noisy_scene(width, height);
    const PaperRun result = run(noisy, "dct");
    const Dense error = Matrix<float>::Map(result.image.data.data(), width, height).cast<double>() -
                        textbook_denoise(noisy, result.dictionary.cast<double>());
    // A near tie may choose another atom in float, for one patch among a pixel's many.
    EXPECT_LT(error.cwiseAbs().mean(), 2e-3);
    EXPECT_LT(error.cwiseAbs().maxCoeff(), 1);
  }
}

TEST(Paper, TrainsOnDistinctCentredPatches) {
  for (const auto& [side, expected] : {std::pair{20, 13 * 13}, std::pair{90, 5000}}) {
    const Image<float> noisy = noisy_scene(side, side);
    const arrays::Raster picture(arrays::colours_of(noisy.view()), {}, Job());
    const Matrix<float> patches = restoration::paper::training_patches(picture, {});
    std::set<std::pair<float, float>> distinct;
    for (const auto patch : patches.colwise()) distinct.emplace(patch(0), patch(1));
    EXPECT_EQ(std::ssize(distinct), expected);
    EXPECT_LT(patches.colwise().mean().cwiseAbs().maxCoeff(), 1e-3);
  }
}

TEST(Paper, EveryLearnerRemovesNoiseAndThePapersBeatTheDct) {
  const Image<float> clean = scene(), noisy = noisy_scene();
  const double dct = decibels(run(noisy, "dct").image, clean);
  EXPECT_GT(dct, decibels(noisy, clean) + 4);
  for (const char* algorithm : {"ksvd", "rls", "pure"}) {
    EXPECT_GT(decibels(run(noisy, algorithm).image, clean), dct + 1) << algorithm;
  }
  const Image<float> small = noisy_scene(20, 20);
  for (const AlgorithmInfo& learner : algorithms()) {
    if (!learner.plain) continue;
    EXPECT_GT(decibels(run(small, learner.name).image, scene(20, 20)),
              decibels(small, scene(20, 20)))
        << learner.name;
  }
}

TEST(Paper, GivesTheSameBitsAtAnyThreadCountAndWhenWatched) {
  const Image<float> clean = scene(270, 20), noisy = noisy_scene(270, 20);
  for (const char* algorithm : {"ksvd", "pure"}) {
    const PaperRun watched = run_paper_denoising(noisy.view(), clean.view(), {algorithm, kSigma},
                                                 {.threads = 2}, [](const PaperSnapshot&) {});
    EXPECT_EQ(watched.image.data, run(noisy, algorithm, 1).image.data);
  }
}

TEST(Paper, IsThePaperPresetAtAnyScale) {
  const Image<float> noisy = noisy_scene(40, 40);
  const Image<float> expected = run(noisy, "dct").image;
  const DenoiseOptions preset{
      .sigma = kSigma, .preset = Preset::kPaper, .algorithm = "dct", .peak = 255};
  EXPECT_GT(decibels(denoise(noisy.view(), preset).image, expected), 60);

  Image<float> scaled = noisy;
  for (float& value : scaled.data) value *= 1e-6F;
  scaled = run_paper_denoising(scaled.view(), {}, {"dct", kSigma * 1e-6, 255e-6}).image;
  for (float& value : scaled.data) value *= 1e6F;
  EXPECT_GT(decibels(scaled, expected), 60);
}

TEST(Paper, SnapshotsRunFromTheDctToTheResult) {
  const Image<float> clean = scene(), noisy = noisy_scene();
  for (const auto& [algorithm, epochs] : {std::pair{"dct", 0}, {"ksvd", 10}, {"rls", 2}}) {
    std::vector<PaperSnapshot> seen;
    const PaperRun result = run_paper_denoising(noisy.view(), clean.view(), {algorithm, kSigma}, {},
                                                [&](const auto& each) { seen.push_back(each); });
    ASSERT_EQ(seen.size(), epochs == 0 ? 1 : 11);
    EXPECT_EQ(seen.front().dictionary, overcomplete_dct<float>(64, 256));
    EXPECT_EQ(seen.back().dictionary, result.dictionary);
    EXPECT_EQ(seen.back().psnr, result.psnr);
    EXPECT_EQ(seen.back().epoch, epochs);
    EXPECT_EQ(seen.back().fraction, 1);
    EXPECT_LE(seen.back().error, 1.15 * kSigma);
    EXPECT_TRUE(std::ranges::is_sorted(seen, {}, &PaperSnapshot::seconds));
    if (epochs > 0) EXPECT_LT(seen.back().sparsity, 0.7 * seen.front().sparsity);
  }
}

TEST(Paper, CopesWithTinyFlatAndNoiselessPictures) {
  for (const char* algorithm : {"ksvd", "pure"}) {
    for (const auto& [width, height] : {std::pair{1, 1}, {5, 300}, {9, 9}}) {
      const Image<float> result = run(noisy_scene(width, height), algorithm).image;
      EXPECT_GT(decibels(result, scene(width, height)), 15);
    }
    const Image<float> flat = draw(20, 20, 1, [](int, int, int) { return 99; });
    EXPECT_GT(decibels(run(flat, algorithm).image, flat), 100);
  }
  const Image<float> clean = scene(12, 12);
  EXPECT_EQ(run_paper_denoising(clean.view(), {}, {"dct", 0}).image.data, clean.data);
}

TEST(Paper, ReportsRisingProgressAndCancels) {
  const Image<float> noisy = noisy_scene(30, 30);
  std::vector<double> seen;
  double limit = 2;
  const Execution execution{.threads = 1, .on_progress = [&](const Progress& progress) {
                              seen.push_back(progress.fraction);
                              return progress.fraction < limit;
                            }};
  run_paper_denoising(noisy.view(), {}, {}, execution);
  EXPECT_TRUE(std::ranges::is_sorted(seen, [](double a, double b) { return a < b - 1e-12; }));
  EXPECT_DOUBLE_EQ(seen.back(), 1);
  limit = 0.3;
  EXPECT_THROW(run_paper_denoising(noisy.view(), {}, {}, execution), Cancelled);
}

TEST(Paper, RefusesBadInput) {
  const auto refused = [](const Image<float>& noisy, const PaperRunOptions& options) {
    return refusal([&] { return run_paper_denoising(noisy.view(), scene(9, 9).view(), options); });
  };
  EXPECT_THAT(refused(scene(9, 9, 3), {}), HasSubstr("must be grey"));
  EXPECT_THAT(refused(scene(9, 8), {}), HasSubstr("clean must have the image's shape"));
  EXPECT_THAT(refused(scene(9, 9), {"block-mod"}), HasSubstr("algorithm must be one of dct, "));
  // Floats cannot hold the squares of so many levels.
  EXPECT_THAT(refused(scene(9, 9), {.peak = 1e-30}), HasSubstr("peak must be near"));
  EXPECT_THAT(refused(scene(9, 9), {.sigma = kNan}), HasSubstr("sigma"));
}

TEST(ExplainPatch, AddsUpToAnEstimateWithinTheNoise) {
  const Image<float> noisy = noisy_scene();
  const Matrix<float> atoms = overcomplete_dct<float>(64, 256);
  const PatchExplanation spot = explain_patch(noisy.view(), atoms, {1, 79, kSigma});
  EXPECT_EQ(std::pair(spot.left, spot.top), std::pair(0, 72));
  EXPECT_EQ(spot.patch[8 + 2], noisy.data[73 * 96 + 2]);
  ASSERT_GT(spot.atoms.size(), 1);
  EXPECT_TRUE(std::ranges::is_sorted(spot.weights, {}, [](double w) { return -std::abs(w); }));
  Dense sum = Dense::Constant(64, 1, spot.mean);
  for (Index i = 0; i < std::ssize(spot.atoms); ++i) {
    sum += spot.weights[i] * atoms.col(spot.atoms[i]).cast<double>();
    EXPECT_LT(distance(sum, spot.partial_sums.col(i)), 1e-9);
  }
  EXPECT_LT(distance(sum, Dense::Map(spot.estimate.data(), 64, 1)), 1e-9);
  EXPECT_LE((sum - Dense::Map(spot.patch.data(), 64, 1)).norm(), 8 * 1.15 * kSigma);

  EXPECT_THAT(refusal([&] { return explain_patch(noisy.view(), atoms, {.x = 96}); }),
              HasSubstr("x must be from 0 to 95"));
  EXPECT_THAT(refusal([&] { return explain_patch(noisy.view(), atoms.topRows(60), {}); }),
              HasSubstr("square patches"));
}

}  // namespace
}  // namespace atomsmith
