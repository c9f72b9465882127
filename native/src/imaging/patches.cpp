#include "imaging/patches.h"

#include <algorithm>

namespace atomsmith {
namespace {

constexpr std::size_t kPatchesInCache = 512;

/// A patch's pixels, row by row.
template <int kSize>
using Square = Eigen::Array<float, kSize, kSize, Eigen::RowMajor | Eigen::DontAlign>;

/// Runs `work<kSize>()`. The usual size is a constant, so that its short loops unroll.
void with_size(int size, const auto& work) {
  if (size == 8) {
    work.template operator()<8>();
  } else {
    work.template operator()<Eigen::Dynamic>();
  }
}

}  // namespace

Patches cut_centred_patches(std::span<const Plane> planes, int size,
                            std::span<const Corner> corners) {
  Patches patches{{std::ssize(planes) * size * size, std::ssize(corners)},
                  {std::ssize(planes), std::ssize(corners)}};
  with_size(size, [&]<int kSize>() {
    float* values = patches.values.data();
    float* mean = patches.means.data();
    for (const auto [x, y] : corners) {
      for (const Plane& plane : planes) {
        auto square = Square<kSize>::Map(values, size, size);
        square = plane.block<kSize, kSize>(y, x, size, size);
        *mean = square.mean();
        square -= *mean++;
        values += square.size();
      }
    }
  });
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
    with_size(size_, [&]<int kSize>() {
      const float* estimate = estimates.data();
      const float* mean = patches.means.data();
      for (const auto [x, y] : some) {
        for (Plane& sum : sums_) {
          sum.block<kSize, kSize>(y, x, size_, size_) +=
              Square<kSize>::Map(estimate, size_, size_) + *mean++;
          estimate += Index{size_} * size_;
        }
        count_.block<kSize, kSize>(y, x, size_, size_) += 1;
      }
    });
  }
}

}  // namespace atomsmith
