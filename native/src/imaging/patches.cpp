#include "imaging/patches.h"

#include <algorithm>

namespace atomsmith {
namespace {

constexpr std::size_t kPatchesInCache = 512;

}  // namespace

Matrix<float> cut_patches(std::span<const Plane> planes, int size,
                          std::span<const Corner> corners) {
  Matrix<float> values(std::ssize(planes) * size * size, std::ssize(corners));
  float* out = values.data();
  for (const auto [x, y] : corners) {
    for (const Plane& plane : planes) {
      Eigen::Map<Plane>(out, size, size) = plane.block(y, x, size, size);
      out += Index{size} * size;
    }
  }
  return values;
}

Patches cut_centred_patches(std::span<const Plane> planes, int size,
                            std::span<const Corner> corners) {
  Patches patches{cut_patches(planes, size, corners), {planes.size(), corners.size()}};
  Eigen::Map<Matrix<float>> squares(patches.values.data(), Index{size} * size,
                                    patches.means.size());
  for (Index n = 0; n < squares.cols(); ++n) {
    patches.means(n) = squares.col(n).mean();
    squares.col(n).array() -= patches.means(n);
  }
  return patches;
}

PatchSums::PatchSums(std::span<const Plane> planes, int size)
    : planes_(planes),
      size_(size),
      sums_(planes.size(), Plane::Zero(planes[0].rows(), planes[0].cols())),
      count_(sums_[0]) {}

void PatchSums::add(std::span<const Corner> corners, const Encoder<float>& encoder,
                    const Matrix<float>& dictionary) {
  for (std::size_t first = 0; first < corners.size(); first += kPatchesInCache) {
    const auto some = corners.subspan(first, std::min(kPatchesInCache, corners.size() - first));
    const Patches patches = cut_centred_patches(planes_, size_, some);
    const Matrix<float> estimates =
        reconstruct(encoder.encode(patches.values, {.threads = 1}), dictionary);
    const float* estimate = estimates.data();
    const float* mean = patches.means.data();
    for (const auto [x, y] : some) {
      for (Plane& sum : sums_) {
        sum.block(y, x, size_, size_) += Eigen::Map<const Plane>(estimate, size_, size_) + *mean++;
        estimate += Index{size_} * size_;
      }
      count_.block(y, x, size_, size_) += 1;
    }
  }
}

}  // namespace atomsmith
