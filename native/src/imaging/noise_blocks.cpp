#include "imaging/noise_blocks.h"

#include <algorithm>

#include "base/quantile.h"
#include "base/random.h"
#include "imaging/transforms.h"
#include "kernels/product.h"

namespace atomsmith {
namespace {

constexpr int kSize = kBlockSide * kBlockSide;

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
  const int count = std::max(wanted / ((run_width - kBlockSide) / step + 1), 1);
  Random random(0);
  Runs runs{{}, step};
  for (int i = 0; i < count; ++i) {
    const auto x = static_cast<int>(std::int64_t{width} *
                                    (across > count ? random.below(across) : i % across) / across);
    const auto y = static_cast<int>((i + random.uniform()) / count * (height - kBlockSide + 1));
    runs.parts.push_back({x, y, run_width, kBlockSide});
  }
  return runs;
}

kernels::Padded<float> block_transform() {
  const kernels::Padded<float> cosines = cosine_transform(kBlockSide);
  kernels::Padded<float> transform(kSize, kSize);
  for (int i = 0; i < kSize; ++i) {
    for (int k = 1; k < kSize; ++k) {
      transform(k, i) =
          cosines(k % kBlockSide, i / kBlockSide) * cosines(k / kBlockSide, i % kBlockSide);
    }
  }
  return transform;
}

/// Keeps the blocks for which `wanted` holds, in their order.
void keep_blocks(std::vector<Blocks>& channels, const std::vector<bool>& wanted) {
  for (auto& [coefficients, means, clipped] : channels) {
    Index kept = 0;
    for (Index n = 0; n < means.size(); ++n) {
      if (!wanted[n]) continue;
      coefficients.col(kept) = coefficients.col(n);
      means(kept) = means(n);
      clipped(kept++) = clipped(n);
    }
    coefficients.conservativeResize(kSize, kept);
    means.conservativeResize(kept);
    clipped.conservativeResize(kept);
  }
}

/// Blocks that are mostly clipped have lost their noise, unless the whole channel is like that.
/// After JPEG coding, a blown highlight is only nearly white.
void mark_burnt(const Blocks& blocks, float nearly_white, std::vector<bool>& wanted) {
  const float most_clipped = std::max(0.7F, 1.15F * quantile(blocks.clipped, 0.25));
  const bool mostly_white = quantile(blocks.means, 0.25) > nearly_white;
  for (Index n = 0; n < blocks.means.size(); ++n) {
    const bool blown = !mostly_white && blocks.means(n) > nearly_white;
    if (blown || blocks.clipped(n) > most_clipped) wanted[n] = false;
  }
}

}  // namespace

BlockSample sample_blocks(const Picture& picture, Units units, const Limits& limits) {
  // No value equals or exceeds the NaN that stands for no limit.
  const auto in_units = [&](std::optional<double> limit) {
    const double value = (limit.value_or(NAN) - units.origin) * (1 / units.step);
    return std::abs(value) < units.reach ? static_cast<float>(value) : NAN;
  };
  const float low = in_units(limits.low);
  const float high = in_units(limits.high);
  const auto [parts, step] = choose_runs(picture.width(), picture.height());
  const Index per_run = (parts[0].width - kBlockSide) / step + 1;
  const Index all = per_run * std::ssize(parts);
  BlockSample sample{
      {static_cast<std::size_t>(picture.planes()),
       {Eigen::ArrayXXf(kSize, all), Eigen::ArrayXf(all), Eigen::ArrayXf::Zero(all)}}};
  const kernels::Padded<float> transform = block_transform();
  Eigen::ArrayXXf pixels(kSize, per_run);
  kernels::Padded<float> transformed(kSize, per_run);
  std::vector<bool> wanted(all);
  Index first = 0;
  for (const Rect part : parts) {
    const Planes planes = picture.read(part, units);
    for (std::size_t c = 0; c < planes.size(); ++c) {
      Blocks& blocks = sample.channels[c];
      for (Index n = 0; n < per_run; ++n) {
        Eigen::Map<Eigen::Array<float, kBlockSide, kBlockSide, Eigen::RowMajor>> block(
            &pixels(0, n));
        block = planes[c].block<kBlockSide, kBlockSide>(0, n * step);
        if ((block != block(0, 0)).any()) wanted[first + n] = true;
        if (limits.low || limits.high) {
          blocks.clipped(first + n) =
              static_cast<float>((block == low).count() + (block == high).count()) / kSize;
        }
        blocks.means(first + n) = block.mean();
        block -= blocks.means(first + n);
      }
      kernels::multiply(transform, {pixels.data(), 1, kSize}, per_run, transformed.col(0));
      for (Index n = 0; n < per_run; ++n) {
        std::copy_n(transformed.col(n), kSize, &blocks.coefficients(0, first + n));
      }
    }
    first += per_run;
  }
  sample.constant_share =
      static_cast<double>(std::ranges::count(wanted, false)) / static_cast<double>(all);
  const float nearly_white = high - 0.015F * (high - in_units(picture.lowest()));
  for (const Blocks& blocks : sample.channels) mark_burnt(blocks, nearly_white, wanted);
  keep_blocks(sample.channels, wanted);
  return sample;
}

Spectrum band(int from, int to) {
  return Spectrum::NullaryExpr(
      [=](Index u, Index v) { return u + v >= from && u + v <= to ? 1.0F : 0.0F; });
}

Spectrum squared_radii() {
  return Spectrum::NullaryExpr([](Index u, Index v) { return static_cast<float>(u * u + v * v); });
}

Spectrum ring(float from, float to) {
  return (squared_radii() >= from && squared_radii() <= to).cast<float>();
}

Eigen::ArrayXf weighted_energies(const Eigen::ArrayXXf& coefficients, const Spectrum& weights) {
  return Eigen::ArrayXf::NullaryExpr(coefficients.cols(), [&](Index n) {
    return (Spectrum::Map(&coefficients.coeffRef(0, n)).square() * weights).sum();
  });
}

}  // namespace atomsmith
