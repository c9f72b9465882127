#include "restoration/noise/survey.h"

#include <algorithm>
#include <cmath>

#include "base/quantile.h"

namespace atomsmith::restoration {
namespace {

using Eigen::ArrayXf;
using Eigen::ArrayXXf;
using Planes = std::vector<Coefficients>;

constexpr Index kFewestBlocks = 3;

/// Channels whose noise differs by less than this factor are taken to have the same.
constexpr double kAlike = 1.12;

/// Channels whose detail differs by less than this factor are taken to be in the same units.
constexpr double kSameUnits = 3;

std::vector<double> steps_of(const NoiseModel& model) {
  std::vector<double> steps;
  for (const ChannelNoise& channel : model.channels) steps.push_back(channel.units.step);
  return steps;
}

/// Block n of channel c times factors(n, c), in opponent colours.
Planes opponent_planes(const Blocks& blocks, const ArrayXXf& factors) {
  Planes planes;
  for (Index c = 0; c < factors.cols(); ++c) {
    planes.emplace_back(blocks.channels[c].colwise() * factors.col(c));
  }
  arrays::to_opponent(planes);
  return planes;
}

/// All become their median, if they are within a factor of each other.
void equalise_if_within(double factor, std::vector<double>& deviations) {
  const auto [least, most] = std::ranges::minmax(deviations);
  if (most < factor * least) std::ranges::fill(deviations, quantile(deviations, 0.5));
}

float spread_of(const ArrayXf& deviations) {
  const ArrayXf logs = deviations.log();
  return std::sqrt((logs - logs.mean()).square().mean());
}

/// Raises a level to a power.
void temper(Curve& level, float power) {
  for (float& deviation : level.ys) deviation = std::pow(deviation, power);
}

/// For units whose step is `factor` times as large.
void rescale(Curve& level, float factor) {
  for (float& brightness : level.xs) brightness /= factor;
  for (float& deviation : level.ys) deviation /= factor;
}

}  // namespace

std::optional<Survey> Survey::of(const arrays::Pyramid& pyramid, std::span<const Tones> tones,
                                 const LevelPrior& prior, const Job& job) {
  if (pyramid.box(0).shortest_side() < kBlockSide) return std::nullopt;
  std::vector<Blocks> scales(std::min(kMeasuredScales, pyramid.levels()));
  job.part(0, 0.6).for_each(std::ssize(scales), [&](Index level, int /*worker*/) {
    scales[level] = sample_blocks(pyramid, static_cast<int>(level), tones);
  });
  scales.erase(std::ranges::find_if(
                   scales, [](const Blocks& blocks) { return blocks.count() < kFewestBlocks; }),
               scales.end());
  if (scales.empty()) return std::nullopt;
  Survey survey(tones, std::move(scales), pyramid.box(0).count());
  survey.measure_white();
  survey.relate_channels();
  survey.fit_levels(pyramid.raster(), prior);
  return survey;
}

Survey::Survey(std::span<const Tones> tones, std::vector<Blocks> scales, Index pixels)
    : tones_(tones), scales_(std::move(scales)), pixels_(pixels) {}

ArrayXXf Survey::factors_to(const std::vector<double>& steps, Index blocks) const {
  ArrayXXf factors(blocks, channels_);
  for (Index c = 0; c < channels_; ++c) {
    factors.col(c) = static_cast<float>(tones_[c].units.step / steps[c]);
  }
  return factors;
}

double Survey::least_deviation(Index channel) const {
  return std::max(tones_[channel].grain / kBlockSide, 1e-5 * tones_[channel].units.step);
}

void Survey::measure_white() {
  const Blocks& blocks = scales_[0];
  // Clipping a share f of Gaussian noise leaves very nearly (1 − f)^0.8 of its deviation.
  const ArrayXXf unclipping = (-0.8F * (1 - blocks.clipped.min(0.9F)).log()).exp();
  for (Index c = 0; c < channels_; ++c) {
    const float variance =
        white_variance(blocks.channels[c].colwise() * unclipping.col(c), blocks.clipped.col(c));
    white_sigmas_.push_back(
        std::max(std::sqrt(variance) * tones_[c].units.step, least_deviation(c)));
  }
  equalise_if_within(kAlike, white_sigmas_);
  const ArrayXXf factors = factors_to(white_sigmas_, blocks.count());
  const Planes planes = opponent_planes(blocks, unclipping * factors);
  // The colour differences hold little of the picture, so they are the better witnesses.
  const Index first = channels_ > 1 ? 1 : 0;
  const auto witnesses = static_cast<float>(channels_ - first);
  ArrayXf fine = ArrayXf::Constant(blocks.count(), 1e-4F);
  float variance = 1e-4F;
  for (Index p = first; p < channels_; ++p) {
    fine += energies(planes[p], diagonals(4, 14)) / witnesses;
    variance += white_variance(planes[p], blocks.clipped.rowwise().maxCoeff()) / witnesses;
  }
  for (const double share : {0.02, 0.15, 0.5, 0.85}) {
    white_context_.push_back(std::log(quantile(fine, share) / variance) / 2);
  }
  const ArrayXf means = (blocks.means * factors).rowwise().sum() / std::sqrt(channels_);
  for (const float ceiling : noise_ceilings(planes[0], means)) {
    white_context_.push_back(std::log(ceiling / std::sqrt(variance) + 0.01F));
  }
  for (double& sigma : white_sigmas_) sigma *= std::sqrt(variance);
}

void Survey::relate_channels() {
  const Blocks& blocks = scales_[0];
  const Band fine = diagonals(4, 14);
  std::vector<double> steps;
  for (Index c = 0; c < channels_; ++c) {
    // High enough to be above the blocks in which only this channel is burnt out, or empty.
    const ArrayXf all = energies(blocks.channels[c], fine);
    const float detail = std::sqrt(std::max(quantile(all, 0.75), quantile(all, 0.98) / 100));
    steps.push_back(std::max(detail * tones_[c].units.step, least_deviation(c)));
  }
  equalise_if_within(kSameUnits, steps);
  for (Index c = 0; c < channels_; ++c)
    model_.channels.push_back({{tones_[c].units.origin, steps[c]}});
  if (channels_ == 1) return;
  const Planes planes = opponent_planes(blocks, factors_to(steps, blocks.count()));
  const ArrayXf brightness = energies(planes[0], fine);
  // In the flatter blocks, since the channels have their texture in common too.
  const float flat = quantile(brightness, 0.3);
  const auto energy_of = [&](const Coefficients& plane) {
    return (brightness <= flat).select(energies(plane, fine), 0).sum();
  };
  coupled_ = energy_of(planes[1]) + energy_of(planes.back()) <= energy_of(planes[0]);
}

void Survey::fit_levels(const arrays::Raster& raster, const LevelPrior& prior) {
  const Blocks& blocks = scales_[0];
  const ArrayXXf factors = factors_to(steps_of(model_), blocks.count());
  const ArrayXXf brightness = blocks.means * factors;
  const auto fit = [&](const Coefficients& plane, const ArrayXf& means, Index c) {
    const arrays::Units units = model_.channels[c].units;
    const double highest = (raster.channels()[c].highest - units.origin) / units.step;
    return fit_level(plane, means, monomials_,
                     static_cast<float>(std::pow(least_deviation(c) / units.step, 2)),
                     static_cast<float>(std::min(highest, 1e7)), prior);
  };
  if (coupled_) {
    Level level = fit(opponent_planes(blocks, factors)[0], brightness.rowwise().mean(), 0);
    model_.shared_level = std::move(level.by_brightness);
    model_.shading = level.shading;
    return;
  }
  model_.shading = Vector<float>::Zero(monomials_.cols());
  for (Index c = 0; c < channels_; ++c) {
    Level level = fit(blocks.channels[c] * factors(0, c), brightness.col(c), c);
    model_.channels[c].level = std::move(level.by_brightness);
    model_.shading += level.shading / channels_;
  }
}

NoiseModel Survey::tempered(Trust trust) const {
  const ArrayXXf brightness = scales_[0].means * factors_to(steps_of(model_), scales_[0].count());
  const ArrayXXf full = model_.deviations(brightness, monomials_);
  NoiseModel model = model_;
  model.shading *= trust.position;
  temper(model.shared_level, trust.brightness);
  for (ChannelNoise& channel : model.channels) temper(channel.level, trust.brightness);
  const ArrayXXf tempered = model.deviations(brightness, monomials_);
  // A level keeps its geometric mean, and its root mean square becomes the unit.
  for (Index c = 0; c < channels_; ++c) {
    ChannelNoise& channel = model.channels[c];
    const float restoring = std::exp((full.col(c) / tempered.col(c)).log().mean());
    const float typical = restoring * std::sqrt(tempered.col(c).square().mean());
    channel.units.step *= typical;
    if (coupled_ && c > 0) continue;
    Curve& level = coupled_ ? model.shared_level : channel.level;
    for (float& deviation : level.ys) deviation *= restoring;
    rescale(level, typical);
    if (!coupled_) channel.photon = photon_size(level);
  }
  return model;
}

std::vector<float> Survey::context_of(const NoiseModel& model, Trust trust) const {
  const Blocks& blocks = scales_[0];
  const ArrayXXf brightness = blocks.means * factors_to(steps_of(model), blocks.count());
  const ArrayXf shade = monomials_.lazyProduct(model.shading).array().exp();
  const ArrayXf level = model.deviations(brightness, monomials_).rowwise().mean() / shade;
  const ArrayXf all = ArrayXf::Ones(blocks.count());
  const auto in_steps = [&](double value) {
    return static_cast<float>(std::log(value / model.channels[0].units.step + 0.01));
  };
  std::vector<float> context{std::log(spread_of(level) + 0.02F),
                             std::log(spread_of(shade) + 0.02F),
                             correlation_of(level, brightness.rowwise().mean(), all),
                             std::log(model.channels[0].photon + 0.01F),
                             trust.brightness,
                             trust.position,
                             std::sqrt(blocks.clipped.mean()),
                             in_steps(white_sigmas_[0]),
                             in_steps(tones_[0].grain),
                             std::log(std::clamp(static_cast<float>(pixels_) / 1e5F, 0.01F, 1.0F)),
                             coupled_ ? 1.0F : 0.0F,
                             channels_ > 1 ? 1.0F : 0.0F};
  context.insert(context.end(), white_context_.begin(), white_context_.end());
  return context;
}

Evidence Survey::evidence(Trust trust, const Job& job) const {
  Evidence evidence{.model = tempered(trust), .white_sigmas = white_sigmas_};
  const NoiseModel& model = evidence.model;
  evidence.context = context_of(model, trust);
  evidence.planes.resize(channels_);
  job.for_each(kMeasuredScales, [&](Index scale, int /*worker*/) {
    // A small picture has no blocks at a coarse scale, so a finer one stands in.
    const Index level = std::min(scale, std::ssize(scales_) - 1);
    const Blocks& blocks = scales_[level];
    const ArrayXXf factors = factors_to(steps_of(model), blocks.count());
    const ArrayXXf deviations =
        model.deviations(blocks.means * factors, monomials_of(blocks.positions));
    // Halving a picture halves white noise too, which is undone.
    const Planes planes =
        opponent_planes(blocks, static_cast<float>(1 << level) * factors / deviations);
    for (Index p = 0; p < channels_; ++p) evidence.planes[p][scale] = statistics_of(planes[p]);
  });
  return evidence;
}

}  // namespace atomsmith::restoration
