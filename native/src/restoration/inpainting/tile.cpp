#include "restoration/inpainting/tile.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <utility>
#include <vector>

#include "atomsmith/learn.h"
#include "base/random.h"
#include "restoration/patches.h"

namespace atomsmith::restoration {
namespace {

constexpr int kAtoms = 64;
constexpr int kMostAtomsInCode = 20;
constexpr int kSweeps = 6;
constexpr int kStages = 5;
constexpr int kRoundsInStage = 3;

// From fewer patches, the atoms would learn the errors of the guess by heart.
constexpr Index kFewestTrainingPatches = 800;
constexpr Index kMostTrainingPatches = 2500;

/// One patch in 13, on a slanted square lattice, if it touches a hole. The lattice shifts with the
/// round, to leave no pattern.
std::vector<Corner> patches_on_holes(const Holes& holes, int round) {
  constexpr int kPeriod = 13;
  std::vector<Corner> corners;
  for (int y = 0; y + kPatchSize <= holes.rows(); ++y) {
    for (int x = (5 * y + 4 * round) % kPeriod; x + kPatchSize <= holes.cols(); x += kPeriod) {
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

/// Moves the missing pixels towards the mean of their patches' estimates, a round at a time.
class Descent {
 public:
  Descent(Planes& planes, const Holes& holes, const InpaintingSchedule& schedule)
      : planes_(planes), holes_(holes), schedule_(schedule) {}

  [[nodiscard]] const std::vector<Corner>& corners() const { return corners_; }

  void step(const PatchCoder& coder) {
    Residuals residuals(planes_);
    coder.add(planes_, corners_, residuals);
    const bool last = ++round_ == kStages * kRoundsInStage;
    const Plane weight = (last ? 1 : schedule_.over_relaxation) * missing_ / residuals.count.max(1);
    for (std::size_t c = 0; c < planes_.size(); ++c) {
      moves_[c] = (last ? 0 : schedule_.momentum) * moves_[c] - weight * residuals.sums[c];
      planes_[c] += moves_[c];
    }
    corners_ = patches_on_holes(holes_, round_);
  }

 private:
  Planes& planes_;
  const Holes& holes_;
  const InpaintingSchedule& schedule_;
  Plane missing_ = (holes_ != 0).cast<float>();
  Planes moves_{planes_.size(), Plane::Zero(holes_.rows(), holes_.cols())};
  int round_ = 0;
  std::vector<Corner> corners_ = patches_on_holes(holes_, 0);
};

}  // namespace

// Gauss-Seidel sweeps towards the biharmonic fill, which continues both values and slopes.
void smooth_tile(Planes& planes, const Holes& holes) {
  for (Plane& plane : planes) {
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
}

// Sparse codes of the patches on a hole keep what fits the rest of the picture, and drop the errors
// of the guess. Early stages allow only strong atoms, which carry edges and textures across the
// hole. Later ones add the detail.
void refine_tile(Planes& planes, const Holes& holes, bool learned,
                 const InpaintingSchedule& schedule, std::uint64_t seed, const Job& job) {
  // An extreme sample elsewhere in the picture can leave this tile's too small to be squared.
  float scale = std::numeric_limits<float>::min();
  for (const Plane& plane : planes) scale = std::max(scale, plane.abs().maxCoeff());
  for (Plane& plane : planes) plane /= scale;
  Random random(seed);
  const double detail = detail_in(planes, random);
  const int stages = detail < 1e-6 ? 0 : kStages;  // As smooth as float can tell.

  Matrix<float> dictionary =
      overcomplete_dct<float>(kPatchLength, kAtoms).replicate(std::ssize(planes), 1);
  Descent descent(planes, holes, schedule);
  Index allowance = 0;
  for (int stage = 0; stage < stages; ++stage) {
    const double threshold =
        detail * schedule.first_threshold *
        std::pow(schedule.last_threshold / schedule.first_threshold, stage / (kStages - 1.0));
    const CodingOptions coding{
        .sparsity = kMostAtomsInCode, .penalty = threshold * threshold, .coder = Coder::kOrmp};
    // Learning takes twice the patches that coding does, so that its time follows the holes too.
    allowance += std::ssize(descent.corners()) * 2 * kRoundsInStage;
    if (learned && allowance >= kFewestTrainingPatches) {
      const Index count = std::min(std::exchange(allowance, 0), kMostTrainingPatches);
      const LearnOptions epoch{
          .coding = coding, .algorithm = "mod", .epochs = 1, .init = dictionary.cast<double>()};
      dictionary = learn(random_patches(planes, count, random), epoch, {.threads = 1}).dictionary;
    }
    const PatchCoder coder(dictionary, kPatchSize, coding);
    for (int round = 0; round < kRoundsInStage; ++round) descent.step(coder);
    job.report((stage + 1.0) / kStages);
  }
  for (Plane& plane : planes) plane *= scale;
}

}  // namespace atomsmith::restoration
