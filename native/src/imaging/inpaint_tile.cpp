#include "imaging/inpaint_tile.h"

#include <algorithm>
#include <cmath>
#include <utility>
#include <vector>

#include "atomsmith/learn.h"
#include "base/random.h"
#include "imaging/patches.h"

namespace atomsmith::inpainting {
namespace {

constexpr int kAtoms = 144;
constexpr int kMostAtomsInCode = 16;
constexpr int kSweeps = 12;
constexpr int kRounds = 16;
constexpr int kStride = 3;

// From fewer patches, the atoms would learn the errors of the guess by heart.
constexpr Index kFewestTrainingPatches = 800;
constexpr Index kMostTrainingPatches = 3000;

// The least weight of an atom, in units of the tile's detail, in the first round and the last.
constexpr double kFirstThreshold = 4;
constexpr double kLastThreshold = 0.4;

// Going past each round's estimate gains as much as half as many rounds again.
constexpr float kOverRelaxation = 1.8F;

/// Gauss-Seidel sweeps towards the biharmonic fill, which continues both values and slopes.
void smooth(Plane& plane, const Holes& holes) {
  for (int sweep = 0; sweep < kSweeps; ++sweep) {
    for (Index y = 2; y < plane.rows() - 2; ++y) {
      for (Index x = 2; x < plane.cols() - 2; ++x) {
        if (holes(y, x) == 0) continue;
        const auto ring = [&](Index dy, Index dx) {
          return plane(y + dy, x + dx) + plane(y - dy, x - dx) + plane(y + dx, x - dy) +
                 plane(y - dx, x + dy);
        };
        plane(y, x) = (8 * ring(0, 1) - 2 * ring(1, 1) - ring(0, 2)) / 20;
      }
    }
  }
}

/// The patches of a grid that touch a hole. The grid shifts with the round, to leave no pattern.
std::vector<Corner> patches_on_holes(const Holes& holes, int round) {
  std::vector<Corner> corners;
  for (int y = (round + round / kStride) % kStride; y + kPatchSize <= holes.rows(); y += kStride) {
    for (int x = round % kStride; x + kPatchSize <= holes.cols(); x += kStride) {
      if (holes.block<kPatchSize, kPatchSize>(y, x).any()) corners.push_back({x, y});
    }
  }
  return corners;
}

/// The deviation of a patch's pixels from an even slope. Thresholds that counted the slope would
/// flatten a smooth gradient.
double detail_in(const Planes& planes, Random& random) {
  using Line = Eigen::Matrix<float, kPatchSize, 1>;
  const Line slope = Line::LinSpaced(-1, 1).normalized();
  Matrix<float> patches = random_patches(planes, 500, random);
  for (Index first = 0; first < patches.size(); first += kPatchLength) {
    auto patch = Eigen::Matrix<float, kPatchSize, kPatchSize>::Map(&patches(first));
    patch.colwise() -= slope * slope.dot(patch.rowwise().mean());
    patch.rowwise() -= slope.transpose() * slope.dot(patch.colwise().mean());
  }
  return patches.norm() / std::sqrt(patches.cols()) / kPatchSize;
}

}  // namespace

// Sparse codes of the patches on a hole keep what fits the rest of the picture, and drop the errors
// of the guess. Early rounds allow only strong atoms, which carry edges and textures across the
// hole. Later ones add the detail.
void refine_tile(Planes& planes, const Holes& holes, std::uint64_t seed, const Job& job) {
  for (Plane& plane : planes) smooth(plane, holes);
  Random random(seed);
  const double detail = detail_in(planes, random);
  if (detail < 1e-7) return;  // As smooth as float can tell.

  Matrix<float> dictionary =
      overcomplete_dct<float>(kPatchLength, kAtoms).replicate(std::ssize(planes), 1);
  const Plane missing = (holes != 0).cast<float>();
  Index allowance = 0;
  for (int round = 0; round < kRounds; ++round) {
    const double threshold = detail * kFirstThreshold *
                             std::pow(kLastThreshold / kFirstThreshold, round / (kRounds - 1.0));
    const CodingOptions coding{
        .sparsity = kMostAtomsInCode, .penalty = threshold * threshold, .coder = Coder::kOrmp};
    const std::vector<Corner> corners = patches_on_holes(holes, round);
    // Learning takes twice the patches that coding does, so that its time follows the holes too.
    allowance += 2 * std::ssize(corners);
    if (allowance >= kFewestTrainingPatches && round % 2 == 0) {
      const Index count = std::min(std::exchange(allowance, 0), kMostTrainingPatches);
      const LearnOptions epoch{
          .coding = coding, .algorithm = "mod", .epochs = 1, .init = dictionary.cast<double>()};
      dictionary = learn(random_patches(planes, count, random), epoch, {.threads = 1}).dictionary;
    }
    Residuals residuals(planes);
    PatchCoder(dictionary, kPatchSize, coding).add(planes, corners, residuals);
    const float step = round + 1 < kRounds ? kOverRelaxation : 1;
    const Plane weight = missing * step / residuals.count.max(1);
    for (std::size_t c = 0; c < planes.size(); ++c) {
      planes[c] -= weight * residuals.sums[c];
    }
    job.report((round + 1.0) / kRounds);
  }
}

}  // namespace atomsmith::inpainting
