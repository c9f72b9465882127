#include "restoration/noise/statistics.h"

#include <algorithm>
#include <cmath>

#include "base/quantile.h"

namespace atomsmith::restoration {
namespace {

using Eigen::ArrayXf;

/// A hundredth of the usual deviation is as good as none.
constexpr float kLeastEnergy = 1e-4F;

float level_of(float energy) { return std::log(energy + kLeastEnergy) / 2; }

/// The coefficients whose higher frequency is from `from` to just below twice that.
Band octave(int from) {
  return band_where([=](Index u, Index v) { return std::max(u, v) / from == 1; });
}

/// The mean distance of each level from the mean of its four neighbours.
float peakedness_of(Band energies) {
  energies(0, 0) = (energies(0, 1) + energies(1, 0)) / 2;
  const Band levels = energies.unaryExpr(&level_of);
  const auto near = [](Index i) { return std::clamp<Index>(i, 0, kBlockSide - 1); };
  const Band around = Band::NullaryExpr([&](Index u, Index v) {
    return levels(near(u - 1), v) + levels(near(u + 1), v) + levels(u, near(v - 1)) +
           levels(u, near(v + 1));
  });
  return std::log((levels - around / 4).abs().mean() + 0.01F);
}

void add_moments(Coefficients flat, ScaleStatistics& statistics) {
  // Without their slopes, and each of variance 1.
  flat.col(1) = flat.col(kBlockSide) = 0;
  for (auto block : flat.rowwise()) block /= std::sqrt(block.square().mean() + kLeastEnergy);
  const arrays::Plane samples = inverse_dct(flat);
  statistics.skewness = std::abs(samples.cube().mean());
  statistics.kurtosis = std::log(samples.square().square().mean() + 0.5F);
}

}  // namespace

float correlation_of(const ArrayXf& first, const ArrayXf& second, const ArrayXf& weights) {
  const ArrayXf a = weights * (first - (weights * first).sum() / weights.sum());
  const ArrayXf b = weights * (second - (weights * second).sum() / weights.sum());
  return (a * b).mean() / std::sqrt(a.square().mean() * b.square().mean() + 1e-8F);
}

ScaleStatistics statistics_of(const Coefficients& blocks) {
  const ArrayXf fine = energies(blocks, octave(4)) + kLeastEnergy;
  const ArrayXf middle = energies(blocks, octave(2)) + kLeastEnergy;
  const ArrayXf coarse = energies(blocks, octave(1)) + kLeastEnergy;
  const auto relative = [](const ArrayXf& band) { return band / quantile(band, 0.25); };
  const ArrayXf activity = 4 * relative(fine) + 2 * relative(middle) + relative(coarse) / 2;
  const Coefficients flat = lowest_share(blocks, activity, 0.25);
  const Band spectrum = mean_spectrum(flat);
  const auto level_in = [&](const Band& band) { return level_of((spectrum * band).sum()); };
  const auto quantile_of = [](const ArrayXf& band, double share) {
    return std::log(quantile(band, share)) / 2;
  };
  const Band across = band_where([](Index u, Index v) { return u >= 4 && v < 4; });
  const ArrayXf flatter = (coarse <= quantile(coarse, 0.5)).cast<float>();
  ScaleStatistics statistics{
      .fine_quantiles = {quantile_of(fine, 0.04), quantile_of(fine, 0.2), quantile_of(fine, 0.5),
                         quantile_of(fine, 0.8)},
      .middle_quantiles = {quantile_of(middle, 0.1), quantile_of(middle, 0.4)},
      .fine_mean = level_of(fine.min(quantile(fine, 0.98)).mean()),
      .diagonal = level_in(band_where([](Index u, Index v) { return u >= 4 && v >= 4; })),
      .fine = level_in(octave(4)),
      .middle = level_in(octave(2)),
      .coarse = level_in(octave(1)),
      .anisotropy = level_in(across) - level_in(across.transpose()),
      .peakedness = peakedness_of(spectrum),
      .correlation = correlation_of(fine.log(), middle.log(), flatter)};
  add_moments(flat, statistics);
  return statistics;
}

float white_variance(const Coefficients& blocks, const ArrayXf& clipped) {
  const ArrayXf activity = energies(blocks, diagonals(1, 7));
  const ArrayXf keys = (clipped > 0.7F).select(activity + activity.maxCoeff(), activity);
  const ArrayXf fine = energies(blocks, diagonals(8, 14));
  const auto mean_up_to = [&](float bound) {
    return (keys <= bound).select(fine, 0).sum() / static_cast<float>((keys <= bound).count());
  };
  const float flattest = quantile(keys, 0.15);
  // Any block that is no busier than noise alone makes the mean surer.
  return mean_up_to(std::max(flattest, 1.15F * mean_up_to(flattest)));
}

std::vector<float> noise_ceilings(const Coefficients& blocks, const ArrayXf& means) {
  constexpr Index kMostBlocks = 700;
  const auto chosen = Eigen::seq(0, blocks.rows() - 1, 1 + blocks.rows() / kMostBlocks);
  const arrays::Plane samples = inverse_dct(blocks(chosen, Eigen::placeholders::all));
  const auto variance = [](const auto& part) { return (part - part.mean()).square().mean(); };
  std::vector<float> squares;
  std::vector<float> across;
  std::vector<float> down;
  std::vector<float> values;
  for (Index n = 0; n < samples.rows(); ++n) {
    const auto block = Band::Map(samples.row(n).data());
    for (Index i = 0; i < kBlockSide; ++i) {
      squares.push_back(variance(block.block<3, 3>(i % 3 * 2, i / 3 * 2 + i % 2)));
      values.push_back(means(chosen[n]) + block(i, (3 * i + n) % kBlockSide));
      if ((i + n) % 2 == 0) continue;
      across.push_back(variance(block.col(i)));
      down.push_back(variance(block.row(i)));
    }
  }
  const float lower = quantile(values, 0.05) - quantile(values, 0.003);
  const float upper = quantile(values, 0.997) - quantile(values, 0.95);
  return {std::sqrt(quantile(squares, 0.01)), std::sqrt(quantile(squares, 0.08)),
          std::sqrt(std::min(quantile(across, 0.04), quantile(down, 0.04))), std::min(lower, upper),
          std::max(lower, upper)};
}

}  // namespace atomsmith::restoration
