#include "imaging/first_pass.h"

#include <algorithm>
#include <vector>

#include "atomsmith/learn.h"
#include "imaging/patches.h"
#include "imaging/tiles.h"

namespace atomsmith {
namespace {

/// Random patches of all planes, less those whose code would be empty.
Matrix<float> training_patches(const Planes& noisy, const FirstPass& pass, std::uint32_t seed) {
  const Index places = (noisy[0].cols() - kPatchSize + 1) * (noisy[0].rows() - kPatchSize + 1);
  const Index count = std::min<Index>(pass.training_patches, places / 8);
  Random random(seed);
  const Matrix<float> all = random_patches(noisy, count, random);
  const auto patches = all.reshaped(kPatchLength, count * std::ssize(noisy));
  std::vector<Index> coded;
  const double bound = pass.bound * kPatchSize;
  for (Index n = 0; n < patches.cols() && std::ssize(coded) < count; ++n) {
    if (patches.col(n).squaredNorm() > bound * bound) coded.push_back(n);
  }
  return patches(Eigen::placeholders::all, coded);
}

}  // namespace

Matrix<float> learn_patch_dictionary(const Planes& noisy, const FirstPass& pass,
                                     const std::string& algorithm, std::uint32_t seed,
                                     const Job& job) {
  Matrix<float> start = overcomplete_dct<float>(kPatchLength, pass.atoms);
  if (algorithm == "dct") return start;
  const Matrix<float> patches = training_patches(noisy, pass, seed);
  // With only a few patches for each, atoms would learn the noise.
  if (patches.cols() < Index{2} * pass.atoms) return start;
  const LearnOptions options{.coding = {.max_residual = pass.bound * kPatchSize},
                             .algorithm = algorithm,
                             .epochs = pass.epochs,
                             .init = start.cast<double>(),
                             .seed = seed};
  return learn(patches, options, job.execution()).dictionary;
}

Planes first_estimate(const Planes& noisy, Rect part, const Matrix<float>& dictionary,
                      const FirstPass& pass, const Job& job) {
  const int size = patch_size(dictionary);
  const int step = std::clamp(size / 2, 1, pass.step);
  const PatchCoder coder(dictionary, size, {.max_residual = pass.bound * size}, job.part(0, 0));
  Planes estimate;
  for (const Plane& plane : noisy) {
    const Job own = nth_part(job, std::ssize(estimate), std::ssize(noisy));
    Residuals residuals = coder.cover(plane, part, step, own);
    Plane& result = estimate.emplace_back(std::move(residuals.sums[0]));
    for_each_band(part.height, own.part(1, 1), [&](int top, int height) {
      result.middleRows(top, height) = (plane - result / residuals.count).middleRows(top, height);
    });
  }
  return estimate;
}

}  // namespace atomsmith
