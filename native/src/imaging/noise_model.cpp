#include "imaging/noise_model.h"

#include <algorithm>
#include <cmath>

#include "imaging/noise_level.h"
#include "imaging/noise_verdict.h"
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

/// The blocks as they would be had nothing been clipped.
std::vector<Blocks> unclipped(std::vector<Blocks> channels) {
  for (Blocks& blocks : channels) {
    for (Index n = 0; n < blocks.clipped.size(); ++n) {
      // Clipping a share f of Gaussian noise leaves very nearly (1 − f)^0.8 of its deviation.
      const float share = std::min(blocks.clipped(n), 0.9F);
      if (share > 0) blocks.coefficients.col(n) *= std::pow(1 - share, -0.8F);
    }
  }
  return channels;
}

/// Blocks in opponent colours, with the variances of the flattest.
struct Survey {
  Coefficients planes;
  std::vector<Spectrum> variances;

  explicit Survey(const std::vector<Blocks>& channels) {
    for (const Blocks& blocks : channels) planes.push_back(blocks.coefficients);
    change_colours(planes);
    variances = flat_spectra(planes);
  }
};

std::vector<Levels> levels_of(const std::vector<Blocks>& channels, const Survey& survey) {
  Spectrum shape = Spectrum::Zero();
  for (const Spectrum& plane : survey.variances) shape += plane;
  shape = (shape / shape.mean()).max(0.02F);
  std::vector<Levels> levels;
  for (const Blocks& blocks : channels) levels.push_back(measure_levels(blocks, shape));
  return levels;
}

class Estimator {
 public:
  Estimator(const Picture& picture, const Job& job)
      : picture_(picture),
        job_(job),
        tones_(tones_of(picture)),
        sample_(sample_blocks(picture, tones_.units, tones_.limits)) {}

  NoiseModel estimate() {
    if (sample_.channels[0].means.size() < 4) return {};
    job_.report(0.25);
    const std::vector<Blocks> restored = unclipped(sample_.channels);
    const Survey survey(restored);
    job_.report(0.5);
    const bool uniform = has_even_colour_noise(survey.planes, survey.variances) ||
                         is_uniform(levels_of(restored, survey));
    if (!uniform) {
      if (auto model = varying_model(levels_of(sample_.channels, survey))) return *model;
    }
    NoiseSpectra noise = judge(survey, 1);
    NoiseModel model = white_noise(picture_, tones_, noise.deviation * tones_.units.step);
    model.spectra = std::move(noise.spectra);
    return model;
  }

 private:
  /// `scale` takes the survey's coefficients to the units of the tones.
  [[nodiscard]] NoiseSpectra judge(const Survey& survey, double scale) const {
    job_.report(0.75);
    NoiseSpectra noise = judge_spectra(survey.planes, survey.variances);
    if (noise.deviation * scale < 1e-7) return {};  // Only rounding.
    // Print and drawings can pass for strong, coloured noise, but noise leaves no block constant,
    // and whatever colours it also gives it many levels.
    const double range = picture_.highest() - picture_.lowest();
    const double contrast = noise.deviation * scale * tones_.units.step / range;
    const bool drawn =
        sample_.constant_share > (contrast > 0.1 ? 0.02 : 0.5) || tones_.grain > range / 4;
    return drawn && !noise.spectra.empty() ? NoiseSpectra{} : noise;
  }

  /// Empty if the levels turn out to be those of a texture.
  std::optional<NoiseModel> varying_model(std::vector<Levels> levels) {
    const auto noisiest = std::ranges::max_element(levels, {}, &Levels::typical) - levels.begin();
    const float quiet = levels[noisiest].typical() / 10;
    if (quiet == 0) return NoiseModel{};
    NoiseModel model{.origin = tones_.units.origin};
    bool all_noisy = true;
    double variance = 0;
    for (std::size_t c = 0; c < levels.size(); ++c) {
      // A channel with next to no noise, such as an unused one, must not drown the others.
      if (levels[c].typical() < quiet) {
        levels[c] = {{0}, {quiet}, {1}};
        all_noisy = false;
      }
      Blocks& blocks = sample_.channels[c];
      const Curve& curve = model.stabilisers.emplace_back(stabiliser_of(levels[c]));
      const Eigen::ArrayXf slopes =
          blocks.means.unaryExpr([&](float mean) { return curve.slope(curve.segment_at(mean)); });
      blocks.coefficients.rowwise() *= slopes.transpose();
      variance += slopes.inverse().square().mean() / static_cast<double>(levels.size());
    }
    if (!all_noisy) sample_.channels = {sample_.channels[noisiest]};
    NoiseSpectra noise = judge(Survey(sample_.channels), std::sqrt(variance));
    if (noise.textured) return std::nullopt;
    if (noise.deviation == 0) return NoiseModel{};
    if (!noise.spectra.empty()) noise.spectra.resize(levels.size(), Spectrum(noise.spectra[0]));
    const double deviation = noise.deviation * std::sqrt(variance);
    for (Curve& curve : model.stabilisers) {
      for (float& x : curve.xs) x /= static_cast<float>(deviation);
      for (float& y : curve.ys) y /= noise.deviation;
    }
    model.sigma = deviation * tones_.units.step;
    model.spectra = std::move(noise.spectra);
    return model;
  }

  const Picture& picture_;
  Job job_;
  Tones tones_;
  BlockSample sample_;
};

}  // namespace

NoiseModel white_noise(const Picture& picture, double sigma) {
  return white_noise(picture, tones_of(picture), sigma);
}

NoiseModel estimate_noise(const Picture& picture, const Job& job) {
  if (std::min(picture.width(), picture.height()) < kBlockSide) return {};
  return Estimator(picture, job).estimate();
}

}  // namespace atomsmith
