#include "imaging/first_pass.h"

#include <algorithm>
#include <vector>

#include "atomsmith/learn.h"
#include "base/random.h"
#include "imaging/paper.h"
#include "imaging/patches.h"
#include "imaging/tiles.h"

namespace atomsmith {
namespace {

constexpr int kPatchSize = 8;
constexpr int kTile = 64;

/// Random patches of all planes, less those whose code would be empty.
Matrix<float> training_patches(const Planes& noisy, const FirstPass& pass, std::uint32_t seed) {
  const Index across = noisy[0].cols() - kPatchSize + 1;
  const Index down = noisy[0].rows() - kPatchSize + 1;
  Random random(seed);
  std::vector<Corner> corners(std::min<Index>(pass.training_patches, across * down / 8));
  for (Corner& corner : corners) {
    corner = {static_cast<int>(random.below(across)), static_cast<int>(random.below(down))};
  }
  const Patches all = cut_centred_patches(noisy, kPatchSize, corners);
  const auto patches = all.values.reshaped(kPatchSize * kPatchSize, all.means.size());
  std::vector<Index> coded;
  const double bound = pass.bound * kPatchSize;
  for (Index n = 0; n < patches.cols() && coded.size() < corners.size(); ++n) {
    if (patches.col(n).squaredNorm() > bound * bound) coded.push_back(n);
  }
  return patches(Eigen::placeholders::all, coded);
}

}  // namespace

Matrix<float> learn_patch_dictionary(const Planes& noisy, const FirstPass& pass,
                                     const std::string& algorithm, std::uint32_t seed,
                                     const Job& job) {
  Matrix<float> start = overcomplete_dct<float>(Index{kPatchSize} * kPatchSize, pass.atoms);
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
  const int size = paper::patch_size(dictionary);
  const int step = std::clamp(size / 2, 1, pass.step);
  const Grid columns{part.x, part.width - size, step};
  const Grid rows{part.y, part.height - size, step};
  const auto corners_in = [&](Rect tile) {
    std::vector<Corner> corners;
    for (const int y : rows.positions(tile.y, tile.y + tile.height, 0)) {
      for (const int x : columns.positions(tile.x, tile.x + tile.width, rows.stagger(y))) {
        corners.push_back({x, y});
      }
    }
    return corners;
  };
  const Encoder<float> encoder(dictionary, {.max_residual = pass.bound * size},
                               job.part(0, 0).execution());
  Planes estimate;
  const auto planes = static_cast<double>(noisy.size());
  for (const Plane& plane : noisy) {
    PatchSums sums({&plane, 1}, size);
    const auto done = static_cast<double>(estimate.size());
    for_each_tile({0, 0, columns.last + 1, rows.last + 1}, std::max(kTile, size),
                  job.part(done / planes, (done + 1) / planes), [&](Rect tile, int, const Job&) {
                    sums.add(corners_in(tile), encoder, dictionary);
                  });
    estimate.emplace_back(sums.sum(0) / sums.count());
  }
  return estimate;
}

}  // namespace atomsmith
