#include "restoration/patches.h"

#include <algorithm>
#include <cmath>

#include "arrays/tiles.h"
#include "atomsmith/describe.h"
#include "atomsmith/learn.h"
#include "base/check.h"
#include "coding/residuals.h"
#include "simd/eigen.h"

namespace atomsmith::restoration {
namespace {

using namespace arrays;

constexpr int kLargestPatch = 128;
constexpr int kTile = 64;
constexpr std::size_t kPatchesInCache = 384;

/// A patch's pixels, row by row.
template <int kSize>
using Square = Eigen::Array<float, kSize, kSize, Eigen::RowMajor | Eigen::DontAlign>;

/// Runs `work<kSize>()`. The usual size is a constant, so that its short loops unroll.
void with_size(int size, const auto& work) {
  if (size == kPatchSize) {
    work.template operator()<kPatchSize>();
  } else {
    work.template operator()<Eigen::Dynamic>();
  }
}

}  // namespace

int patch_size(const MatrixRef<float>& dictionary) {
  const Index length = dictionary.rows();
  const int size = static_cast<int>(std::lround(std::sqrt(length)));
  require(size > 0 && Index{size} * size == length, "dictionary",
          "must hold square patches of one channel, but its atoms have ",
          static_cast<double>(length), " values");
  require(size <= kLargestPatch, "dictionary", "must hold patches at most ", kLargestPatch,
          " pixels wide, but has ", size, "×", size);
  return size;
}

void check_patch_learner(const std::string& algorithm, std::string_view argument) {
  const std::vector<AlgorithmInfo> learners = algorithms();
  std::vector<const char*> names{"dct"};
  for (const AlgorithmInfo& learner : learners) {
    if (learner.plain) names.push_back(learner.name.c_str());
  }
  find_name(names, algorithm, argument);
}

Matrix<float> cut_patches(std::span<const Plane> planes, int size,
                          std::span<const Corner> corners) {
  Matrix<float> patches(std::ssize(planes) * size * size, std::ssize(corners));
  with_size(size, [&]<int kSize>() {
    float* values = patches.data();
    for (const auto [x, y] : corners) {
      for (const Plane& plane : planes) {
        auto square = Square<kSize>::Map(values, size, size);
        square = plane.block<kSize, kSize>(y, x, size, size);
        square -= square.mean();
        values += square.size();
      }
    }
  });
  return patches;
}

Matrix<float> random_patches(std::span<const Plane> planes, Index count, Random& random) {
  std::vector<Corner> corners(count);
  for (Corner& corner : corners) {
    corner = {static_cast<int>(random.below(planes[0].cols() - kPatchSize + 1)),
              static_cast<int>(random.below(planes[0].rows() - kPatchSize + 1))};
  }
  return cut_patches(planes, kPatchSize, corners);
}

Residuals::Residuals(std::span<const Plane> planes, const Job& job)
    : count(zero_plane(planes[0].rows(), planes[0].cols(), job)) {
  for (const Plane& plane : planes) sums.push_back(zero_plane(plane.rows(), plane.cols(), job));
}

PatchCoder::PatchCoder(const Matrix<float>& dictionary, int size, const CodingOptions& options,
                       const Job& job)
    : size_(size),
      encoder_(dictionary, options, job.execution()),
      dictionary_(simd::pad(dictionary)) {}

void PatchCoder::add(std::span<const Plane> planes, std::span<const Corner> corners,
                     Residuals& residuals, const Plane* deviations) const {
  simd::Padded<float> left(dictionary_.rows(),
                           static_cast<Index>(std::min(kPatchesInCache, corners.size())));
  for (std::size_t first = 0; first < corners.size(); first += kPatchesInCache) {
    const auto some = corners.subspan(first, std::min(kPatchesInCache, corners.size() - first));
    Matrix<float> patches = cut_patches(planes, size_, some);
    const auto unit = [&](Index n) {
      return deviations == nullptr ? 1
                                   : (*deviations)(some[n].y + size_ / 2, some[n].x + size_ / 2);
    };
    for (Index n = 0; n < patches.cols(); ++n) {
      if (unit(n) != 1) patches.col(n) *= 1 / unit(n);
    }
    coding::sum_residuals<float>(dictionary_, coding::Batch<float>::of(patches),
                                 encoder_.encode(patches, {.threads = 1}),
                                 {.residuals = left.col(0)});
    with_size(size_, [&]<int kSize>() {
      for (Index n = 0; n < patches.cols(); ++n) {
        const auto [x, y] = some[n];
        const float* values = left.col(n);
        for (Plane& sum : residuals.sums) {
          sum.block<kSize, kSize>(y, x, size_, size_) +=
              unit(n) * Square<kSize>::Map(values, size_, size_);
          values += Index{size_} * size_;
        }
        residuals.count.block<kSize, kSize>(y, x, size_, size_) += 1;
      }
    });
  }
}

Residuals PatchCoder::cover(const Plane& plane, const Box& part, int step, const Job& job,
                            const Plane* deviations) const {
  const Grid columns{part[kX].start, part[kX].size - size_, step};
  const Grid rows{part[kY].start, part[kY].size - size_, step};
  Residuals residuals({&plane, 1}, job.at_start());
  for_each_tile({{0, columns.last + 1}, {0, rows.last + 1}}, std::max(kTile, size_), job,
                [&](const Box& tile, int /*worker*/, const Job& /*own*/) {
                  std::vector<Corner> corners;
                  for (const int y : rows.positions(tile[kY], 0)) {
                    for (const int x : columns.positions(tile[kX], rows.stagger(y))) {
                      corners.push_back({x, y});
                    }
                  }
                  add({&plane, 1}, corners, residuals, deviations);
                });
  return residuals;
}

}  // namespace atomsmith::restoration
