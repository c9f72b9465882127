#include "restoration/noise/blocks.h"

#include <algorithm>
#include <cmath>

#include "arrays/gaps.h"
#include "base/quantile.h"
#include "base/random.h"
#include "linalg/dct.h"
#include "simd/eigen.h"
#include "simd/product.h"

namespace atomsmith::restoration {
namespace {

using arrays::Box;
using arrays::kX;
using arrays::kY;
using arrays::Plane;

/// Runs of blocks side by side, at random heights. Their steps are odd, so that the blocks meet the
/// grid of a JPEG in every way.
struct Runs {
  std::vector<Box> parts;
  int step;

  [[nodiscard]] Index blocks_in_each() const { return (parts[0][kX].size - kBlockSide) / step + 1; }
};

Runs choose_runs(const Box& box, double known_share) {
  const int width = box[kX].size;
  const auto pixels = static_cast<double>(box.count());
  const double wanted = std::clamp(pixels / 128, std::min(pixels / 24, 2000.0), 12000.0);
  const int step = pixels > 2e4 ? 7 : 3;
  const int across = (width + 255) / 256;
  const int run_width = width / across;
  const int blocks_in_each = (run_width - kBlockSide) / step + 1;
  const int count = 1 + static_cast<int>(wanted / std::max(known_share, 0.1) / blocks_in_each);
  Random random(0);
  Runs runs{{}, step};
  for (int i = 0; i < count; ++i) {
    const Index column = across > count ? random.below(across) : i % across;
    const auto x = static_cast<int>(width * column / across);
    const auto y =
        static_cast<int>((i + random.uniform()) / count * (box[kY].size - kBlockSide + 1));
    runs.parts.push_back({{x, run_width}, {y, kBlockSide}});
  }
  return runs;
}

/// The DCT of a block as one matrix, less its first row.
simd::Padded<float> block_dct(bool inverse) {
  const Matrix<float> dct = linalg::dct_matrix(kBlockSide);
  simd::Padded<float> transform(kBlockSize, kBlockSize);
  for (int i = 0; i < kBlockSize; ++i) {
    for (int k = 1; k < kBlockSize; ++k) {
      (inverse ? transform(i, k) : transform(k, i)) =
          dct(k % kBlockSide, i % kBlockSide) * dct(k / kBlockSide, i / kBlockSide);
    }
  }
  return transform;
}

Plane transformed(Plane blocks, const simd::Padded<float>& transform) {
  simd::Padded<float> tile(kBlockSize, simd::kTile);
  for (Index first = 0; first < blocks.rows(); first += simd::kTile) {
    const Index count = std::min(simd::kTile, blocks.rows() - first);
    simd::multiply(transform, {&blocks(first, 0), 1, kBlockSize}, count, tile.col(0));
    for (Index n = 0; n < count; ++n) std::copy_n(tile.col(n), kBlockSize, &blocks(first + n, 0));
  }
  return blocks;
}

/// Copies a run's blocks into rows of `blocks`, from `first` on.
void cut_blocks(const Plane& run, const Runs& runs, Index first, Plane& blocks) {
  using Square = Eigen::Array<float, kBlockSide, kBlockSide, Eigen::RowMajor>;
  for (Index n = 0; n < runs.blocks_in_each(); ++n) {
    Square::Map(&blocks(first + n, 0)) = run.block<kBlockSide, kBlockSide>(0, n * runs.step);
  }
}

/// The share of each block's samples that lie on a limit.
Eigen::ArrayXf clipped_shares(const Plane& blocks, const Tones& tones) {
  Eigen::ArrayXf shares = Eigen::ArrayXf::Zero(blocks.rows());
  for (const std::optional<double> limit : {tones.limits.low, tones.limits.high}) {
    if (!limit) continue;
    const auto value = static_cast<float>((*limit - tones.units.origin) / tones.units.step);
    // Halving rounds, so a coarse sample is only very nearly on the limit.
    const float slack = 1e-5F * (1 + std::abs(value));
    shares += ((blocks - value).abs() < slack).cast<float>().rowwise().mean();
  }
  return shares;
}

Blocks only(const Blocks& blocks, const std::vector<Index>& kept) {
  const auto rows = [&](const auto& all) { return all(kept, Eigen::placeholders::all); };
  Blocks some{{}, rows(blocks.means), rows(blocks.clipped), rows(blocks.positions)};
  for (const Plane& channel : blocks.channels) some.channels.emplace_back(rows(channel));
  return some;
}

std::vector<Index> usable(const Blocks& blocks, const Eigen::ArrayXf& missing) {
  std::vector<float> partly;
  std::ranges::copy_if(missing, std::back_inserter(partly), [](float share) { return share < 1; });
  const float most_missing = partly.empty() ? 0 : quantile(partly, 0.5);
  std::vector<Index> kept;
  for (Index n = 0; n < blocks.count(); ++n) {
    if (missing(n) <= most_missing && blocks.clipped.row(n).minCoeff() < 1) kept.push_back(n);
  }
  return kept;
}

}  // namespace

Blocks sample_blocks(const arrays::Pyramid& pyramid, int level, std::span<const Tones> tones) {
  const Box box = pyramid.box(level);
  const Runs runs = choose_runs(box, pyramid.raster().known_share());
  const Index in_each = runs.blocks_in_each();
  const Index count = in_each * std::ssize(runs.parts);
  const Index channels = std::ssize(tones);
  const std::vector<arrays::Units> units = units_of(tones);

  Blocks blocks{{tones.size(), Plane(count, kBlockSize)},
                Eigen::ArrayXXf(count, channels),
                Eigen::ArrayXXf(count, channels),
                Eigen::ArrayXXf(count, 2)};
  Eigen::ArrayXf missing = Eigen::ArrayXf::Zero(count);
  Index first = 0;
  for (const Box& part : runs.parts) {
    arrays::Region run = pyramid.read(level, part, units);
    for (Index n = 0; n < in_each; ++n) {
      const auto centre = [&](int axis, Index offset) {
        return static_cast<float>(2 * (part[axis].start + offset) + kBlockSide) /
               static_cast<float>(box[axis].size);
      };
      blocks.positions.row(first + n) << centre(kX, n * runs.step) - 1, centre(kY, 0) - 1;
      for (Index c = 0; c < channels && pyramid.raster().has_gaps(); ++c) {
        const auto gaps = run.planes[c].middleCols(n * runs.step, kBlockSide).isNaN().count();
        missing(first + n) = std::max(missing(first + n), static_cast<float>(gaps) / kBlockSize);
      }
    }
    arrays::fill_gaps(run);
    for (Index c = 0; c < channels; ++c) cut_blocks(run.planes[c], runs, first, blocks.channels[c]);
    first += in_each;
  }
  const simd::Padded<float> dct = block_dct(false);
  for (Index c = 0; c < channels; ++c) {
    Plane& samples = blocks.channels[c];
    blocks.clipped.col(c) = clipped_shares(samples, tones[c]);
    for (Index n = 0; n < count; ++n) samples.row(n) -= blocks.means(n, c) = samples.row(n).mean();
    samples = transformed(std::move(samples), dct);
  }
  const std::vector<Index> kept = usable(blocks, missing);
  return std::ssize(kept) == count ? std::move(blocks) : only(blocks, kept);
}

Band diagonals(int from, int to) {
  return band_where([=](Index u, Index v) { return u + v >= from && u + v <= to; });
}

Eigen::ArrayXf energies(const Coefficients& blocks, const Band& band) {
  return Eigen::ArrayXf::NullaryExpr(blocks.rows(), [&](Index n) {
    return (Band::Map(blocks.row(n).data()).square() * band).sum();
  });
}

Coefficients lowest_share(const Coefficients& blocks, const Eigen::ArrayXf& keys, double share) {
  const float bound = quantile(keys, share);
  Coefficients chosen((keys <= bound).count(), kBlockSize);
  for (Index n = 0, row = 0; n < keys.size(); ++n) {
    if (keys(n) <= bound) chosen.row(row++) = blocks.row(n);
  }
  return chosen;
}

Band mean_spectrum(const Coefficients& blocks) {
  Band sum = Band::Zero();
  for (Index n = 0; n < blocks.rows(); ++n) sum += Band::Map(blocks.row(n).data()).square();
  return sum / static_cast<float>(blocks.rows());
}

Plane inverse_dct(const Coefficients& blocks) { return transformed(blocks, block_dct(true)); }

}  // namespace atomsmith::restoration
