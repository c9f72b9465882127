#include "restoration/collaborative/first_estimate.h"

#include <algorithm>
#include <vector>

#include "arrays/tiles.h"
#include "atomsmith/learn.h"
#include "restoration/patches.h"

namespace atomsmith::restoration {
namespace {

/// Random patches of all planes, less those whose code would be empty.
Matrix<float> training_patches(const Planes& noisy, const FirstEstimate& first,
                               std::uint32_t seed) {
  const Index places = (noisy[0].cols() - kPatchSize + 1) * (noisy[0].rows() - kPatchSize + 1);
  const Index count = std::min<Index>(first.training_patches, places / 8);
  Random random(seed);
  const Matrix<float> all = random_patches(noisy, count, random);
  const auto patches = all.reshaped(kPatchLength, count * std::ssize(noisy));
  std::vector<Index> coded;
  const double bound = first.bound * kPatchSize;
  for (Index n = 0; n < patches.cols() && std::ssize(coded) < count; ++n) {
    if (patches.col(n).squaredNorm() > bound * bound) coded.push_back(n);
  }
  return patches(Eigen::placeholders::all, coded);
}

}  // namespace

Matrix<float> learn_patch_dictionary(const Planes& noisy, const FirstEstimate& first,
                                     const std::string& algorithm, std::uint32_t seed,
                                     const Job& job) {
  Matrix<float> start = overcomplete_dct<float>(kPatchLength, first.atoms);
  if (algorithm == "dct") return start;
  const Matrix<float> patches = training_patches(noisy, first, seed);
  // With only a few patches for each, atoms would learn the noise.
  if (patches.cols() < Index{2} * first.atoms) return start;
  const LearnOptions options{.coding = {.max_residual = first.bound * kPatchSize},
                             .algorithm = algorithm,
                             .epochs = first.epochs,
                             .init = start.cast<double>(),
                             .seed = seed};
  return learn(patches, options, job.execution()).dictionary;
}

Planes first_estimate(const arrays::Region& noisy, const Plane& deviations,
                      const Matrix<float>& dictionary, const FirstEstimate& first, const Job& job) {
  const int size = patch_size(dictionary);
  const int step = std::clamp(size / 2, 1, first.step);
  const PatchCoder coder(dictionary, size, {.max_residual = first.bound * size}, job.at_start());
  Planes estimate;
  for (const Plane& plane : noisy.planes) {
    const Job own = job.nth_part(std::ssize(estimate), noisy.channels());
    Residuals residuals = coder.cover(plane, noisy.box, step, own, &deviations);
    Plane& result = estimate.emplace_back(std::move(residuals.sums[0]));
    arrays::for_each_band(plane.rows(), own.at_end(), [&](int top, int height) {
      result.middleRows(top, height) = (plane - result / residuals.count).middleRows(top, height);
    });
  }
  return estimate;
}

}  // namespace atomsmith::restoration
