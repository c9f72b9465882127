#include "imaging/noise_model.h"

#include <algorithm>
#include <cmath>

#include "imaging/noise_level.h"
#include "imaging/noise_spectrum.h"
#include "imaging/transforms.h"

namespace atomsmith {
namespace {

/// What a few of the samples say about all. Rare extremes, such as hot pixels, have no part in it.
struct Tones {
  Units units;
  Limits limits;     ///< The extremes, where samples pile up on them.
  double grain = 0;  ///< The smallest difference between two samples.
};

Tones tones_of(const Picture& picture) {
  const std::vector<double> samples = picture.sorted_samples(2048);
  const std::size_t count = samples.size();
  Tones tones{.grain = picture.highest() - picture.lowest()};
  for (std::size_t i = 1; i < count; ++i) {
    if (samples[i] > samples[i - 1])
      tones.grain = std::min(tones.grain, samples[i] - samples[i - 1]);
  }
  const double median = samples[count / 2];
  const double spread = std::min(samples[count * 9 / 10] - median, median - samples[count / 10]);
  tones.units = {median, std::max({spread, tones.grain, std::numeric_limits<double>::min()}), 1e7};
  const std::size_t pile = std::min<std::size_t>(3, count - 1);
  if (samples[pile] == picture.lowest()) tones.limits.low = picture.lowest();
  if (samples[count - 1 - pile] == picture.highest()) tones.limits.high = picture.highest();
  return tones;
}

NoiseModel white_noise(const Picture& picture, const Tones& tones, double sigma) {
  // Photon counts pile up on 0 too, but they come in steps as large as their noise.
  const bool clipped = sigma > 2 * tones.grain && picture.highest() - picture.lowest() > 3 * sigma;
  return {
      .sigma = sigma, .origin = tones.units.origin, .limits = clipped ? tones.limits : Limits{}};
}

/// The blocks as they would be had nothing been clipped. Those too far gone for that become 0.
std::vector<Blocks> unclipped(std::vector<Blocks> channels) {
  for (Blocks& blocks : channels) {
    for (Index n = 0; n < blocks.clipped.size(); ++n) {
      // Clipping a share f of Gaussian noise leaves very nearly (1 − f)^0.8 of its deviation.
      const float share = blocks.clipped(n);
      if (share > 0) blocks.coefficients.col(n) *= share < 0.7F ? std::pow(1 - share, -0.8F) : 0;
    }
  }
  return channels;
}

std::vector<Levels> levels_of(const std::vector<Blocks>& channels) {
  std::vector<Levels> levels;
  for (const Blocks& blocks : channels) levels.push_back(measure_levels(blocks));
  return levels;
}

/// The coefficients in opponent colours, of the blocks that are 0 in no channel that has noise.
std::vector<Eigen::ArrayXXf> opponent_coefficients(std::vector<Blocks> channels) {
  std::vector<Eigen::ArrayXXf> planes;
  for (Blocks& blocks : channels) planes.push_back(std::move(blocks.coefficients));
  Eigen::ArrayXi live = Eigen::ArrayXi::Zero(planes[0].cols());
  for (const auto& plane : planes) live += (weighted_energies(plane, band(1, 14)) > 0).cast<int>();
  const int most = live.maxCoeff();
  Index kept = 0;
  for (Index n = 0; n < live.size(); ++n) {
    if (live(n) < most) continue;
    for (auto& plane : planes) plane.col(kept) = plane.col(n);
    ++kept;
  }
  for (auto& plane : planes) plane.conservativeResize(Eigen::NoChange, kept);
  change_colours(planes);
  return planes;
}

NoiseModel uniform_model(const Picture& picture, const Tones& tones, std::vector<Blocks> channels,
                         bool doubtful) {
  NoiseSpectra noise = measure_spectra(opponent_coefficients(std::move(channels)), doubtful);
  NoiseModel model = white_noise(picture, tones, noise.deviation * tones.units.step);
  model.spectra = std::move(noise.spectra);
  return model;
}

NoiseModel varying_model(const Tones& tones, std::vector<Blocks> channels,
                         std::vector<Levels> levels, bool doubtful) {
  NoiseModel model{.origin = tones.units.origin};
  // A channel without noise, such as an unused one, may take any level.
  const Levels noisy =
      *std::ranges::max_element(levels, {}, [](const Levels& some) { return some.trust.size(); });
  double variance = 0;
  for (std::size_t c = 0; c < channels.size(); ++c) {
    const Curve& curve =
        model.stabilisers.emplace_back(stabiliser_of(levels[c].trust.empty() ? noisy : levels[c]));
    const Eigen::ArrayXf slopes = channels[c].means.unaryExpr(
        [&](float mean) { return curve.slope(curve.segment_at(mean)); });
    channels[c].coefficients.rowwise() *= slopes.transpose();
    variance += slopes.inverse().square().mean() / static_cast<double>(channels.size());
  }
  NoiseSpectra noise = measure_spectra(opponent_coefficients(std::move(channels)), doubtful);
  if (noise.deviation == 0) return {};
  const double deviation = noise.deviation * std::sqrt(variance);
  for (Curve& curve : model.stabilisers) {
    for (float& x : curve.xs) x /= static_cast<float>(deviation);
    for (float& y : curve.ys) y /= noise.deviation;
  }
  model.sigma = deviation * tones.units.step;
  model.spectra = std::move(noise.spectra);
  return model;
}

}  // namespace

NoiseModel white_noise(const Picture& picture, double sigma) {
  return white_noise(picture, tones_of(picture), sigma);
}

NoiseModel estimate_noise(const Picture& picture) {
  if (picture.width() < 8 || picture.height() < 8) return {};
  const Tones tones = tones_of(picture);
  BlockSample sample = sample_blocks(picture, tones.units, tones.limits);
  // Noise leaves no block constant, so many constant ones suggest a drawing.
  const bool doubtful = sample.constant_share > 0.1;
  const auto is_empty = [](const Levels& levels) { return levels.trust.empty(); };
  std::vector<Blocks> restored = unclipped(sample.channels);
  std::vector<Levels> levels = levels_of(restored);
  if (std::ranges::none_of(levels, is_empty) && is_uniform(levels)) {
    return uniform_model(picture, tones, std::move(restored), doubtful);
  }
  if (tones.limits.low || tones.limits.high) levels = levels_of(sample.channels);
  if (std::ranges::all_of(levels, is_empty)) return {};
  return varying_model(tones, std::move(sample.channels), std::move(levels), doubtful);
}

}  // namespace atomsmith
