#include "imaging/noise_blocks.h"

#include <algorithm>

#include "base/random.h"
#include "imaging/transforms.h"
#include "kernels/product.h"

namespace atomsmith {
namespace {

constexpr int kSide = 8;
constexpr int kSize = kSide * kSide;

/// Runs of blocks side by side, at random heights. Their steps are odd, so that the blocks meet
/// the grid of a JPEG in every way.
struct Runs {
  std::vector<Rect> parts;
  int step;
};

Runs choose_runs(int width, int height) {
  const double pixels = static_cast<double>(width) * height;
  const int wanted =
      static_cast<int>(std::clamp(pixels / 96, std::min(pixels / 8, 2500.0), 12000.0));
  const int step = pixels > 1e5 ? 7 : 3;
  const int across = (width + 255) / 256;
  const int run_width = width / across;
  const int count = std::max(wanted / ((run_width - kSide) / step + 1), 1);
  Random random(0);
  Runs runs{{}, step};
  for (int i = 0; i < count; ++i) {
    const auto x = static_cast<int>(std::int64_t{width} *
                                    (across > count ? random.below(across) : i % across) / across);
    const auto y = static_cast<int>((i + random.uniform()) / count * (height - kSide + 1));
    runs.parts.push_back({x, y, run_width, kSide});
  }
  return runs;
}

kernels::Padded<float> block_transform() {
  const kernels::Padded<float> cosines = cosine_transform(kSide);
  kernels::Padded<float> transform(kSize, kSize);
  for (int i = 0; i < kSize; ++i) {
    for (int k = 1; k < kSize; ++k) {
      transform(k, i) = cosines(k % kSide, i / kSide) * cosines(k / kSide, i % kSide);
    }
  }
  return transform;
}

}  // namespace

BlockSample sample_blocks(const Picture& picture, Units units, const Limits& limits) {
  const auto in_units = [&](std::optional<double> limit) {
    const double value = (limit.value_or(0) - units.origin) * (1 / units.step);
    return limit && std::abs(value) < units.reach ? static_cast<float>(value) : NAN;
  };
  const float low = in_units(limits.low);
  const float high = in_units(limits.high);
  const auto [parts, step] = choose_runs(picture.width(), picture.height());
  const Index per_run = (parts[0].width - kSide) / step + 1;
  const Index all = per_run * std::ssize(parts);
  std::vector<Blocks> channels(picture.planes());
  for (Blocks& blocks : channels) {
    blocks = {Eigen::ArrayXXf(kSize, all), Eigen::ArrayXf(all), Eigen::ArrayXf(all)};
  }
  const kernels::Padded<float> transform = block_transform();
  Eigen::ArrayXXf pixels(kSize, per_run);
  kernels::Padded<float> transformed(kSize, per_run);
  Index kept = 0;
  for (const Rect part : parts) {
    const Planes planes = picture.read(part, units);
    const auto block_at = [](const Plane& plane, int x) { return plane.block<kSide, kSide>(0, x); };
    std::vector<int> places;
    for (int x = 0; x < per_run * step; x += step) {
      const auto varies = [&](const Plane& plane) {
        return (block_at(plane, x) != plane(0, x)).any();
      };
      if (std::ranges::any_of(planes, varies)) places.push_back(x);
    }
    const Index count = std::ssize(places);
    for (std::size_t c = 0; c < planes.size(); ++c) {
      Blocks& blocks = channels[c];
      for (Index n = 0; n < count; ++n) {
        Eigen::Map<Eigen::Array<float, kSide, kSide, Eigen::RowMajor>> block(&pixels(0, n));
        block = block_at(planes[c], places[n]);
        const bool limited = limits.low || limits.high;
        blocks.clipped(kept + n) =
            limited ? static_cast<float>((block == low || block == high).count()) / kSize : 0;
        blocks.means(kept + n) = block.mean();
        block -= blocks.means(kept + n);
      }
      kernels::multiply(transform, {pixels.data(), 1, kSize}, count, transformed.col(0));
      for (Index n = 0; n < count; ++n) {
        std::copy_n(transformed.col(n), kSize, &blocks.coefficients(0, kept + n));
      }
    }
    kept += count;
  }
  for (Blocks& blocks : channels) {
    blocks.coefficients.conservativeResize(kSize, kept);
    blocks.means.conservativeResize(kept);
    blocks.clipped.conservativeResize(kept);
  }
  return {std::move(channels), 1 - static_cast<double>(kept) / static_cast<double>(all)};
}

Spectrum band(int from, int to) {
  return Spectrum::NullaryExpr(
      [=](Index u, Index v) { return u + v >= from && u + v <= to ? 1.0F : 0.0F; });
}

Eigen::ArrayXf weighted_energies(const Eigen::ArrayXXf& coefficients, const Spectrum& weights) {
  return Eigen::ArrayXf::NullaryExpr(coefficients.cols(), [&](Index n) {
    return (Spectrum::Map(&coefficients.coeffRef(0, n)).square() * weights).sum();
  });
}

float quantile(Eigen::ArrayXf values, double share) {
  float* const at =
      values.data() + static_cast<Index>(share * static_cast<double>(values.size() - 1));
  std::nth_element(values.data(), at, values.data() + values.size());
  return *at;
}

}  // namespace atomsmith
