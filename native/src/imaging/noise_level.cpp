#include "imaging/noise_level.h"

#include <algorithm>
#include <cmath>
#include <span>

namespace atomsmith {
namespace {

constexpr Index kMostBins = 12;
constexpr Index kFewestInBin = 120;

/// The mean energies of the flattest blocks of one brightness.
struct Bin {
  double brightness = 0;
  double coarse = 0;
  double fine = 0;
};

/// Blocks are chosen by their coarse detail and measured by their fine detail. In noise the two
/// are independent, so the choice does not lower the measure.
std::vector<Bin> flattest_by_brightness(const Blocks& blocks) {
  const Eigen::ArrayXf coarse = weighted_energies(blocks.coefficients, band(1, 5));
  const Eigen::ArrayXf fine = weighted_energies(blocks.coefficients, band(6, 14));
  std::vector<std::pair<float, int>> order;
  for (int n = 0; n < fine.size(); ++n) {
    if (fine(n) > 1e-8F * coarse(n)) order.emplace_back(blocks.means(n), n);
  }
  if (order.empty()) return {};
  std::ranges::sort(order);
  const Index size = std::ssize(order);
  const Index count = std::clamp<Index>(size / kFewestInBin, 1, kMostBins);
  std::vector<Bin> bins(count);
  for (Index i = 0; i < count; ++i) {
    const std::span members(order.begin() + size * i / count,
                            order.begin() + size * (i + 1) / count);
    for (auto& [key, n] : members) key = coarse(n);
    const Index chosen = (std::ssize(members) + 3) / 4;
    std::ranges::nth_element(members, members.begin() + chosen - 1);
    const double share = 1.0 / static_cast<double>(chosen);
    for (const auto& [key, n] : members.first(chosen)) {
      bins[i].brightness += share * blocks.means(n);
      bins[i].coarse += share * coarse(n);
      bins[i].fine += share * fine(n);
    }
  }
  return bins;
}

}  // namespace

Levels measure_levels(const Blocks& blocks) {
  const std::vector<Bin> bins = flattest_by_brightness(blocks);
  const Index count = std::ssize(bins);
  if (count == 0) return {};
  const auto each = [&](auto value) -> Eigen::ArrayXf {
    return Eigen::ArrayXf::NullaryExpr(count,
                                       [&](Index i) { return static_cast<float>(value(bins[i])); });
  };
  // Texture shows as more coarse detail than the noise has elsewhere, and lifts the fine detail
  // too.
  const Eigen::ArrayXf slant = each([](const Bin& bin) { return bin.coarse / bin.fine; }) + 1e-6F;
  const Eigen::ArrayXf texture = (slant / quantile(slant, 0.25) - 1).max(0);
  const Eigen::ArrayXf trust = (0.15F + texture).square().inverse();
  const Eigen::ArrayXf logs =
      each([](const Bin& bin) { return std::log(bin.fine / 43) / 2; }) - 0.1F * texture.log1p();
  Levels levels;
  for (Index i = 0; i < count; ++i) {
    const Eigen::ArrayXf distance =
        (Eigen::ArrayXf::LinSpaced(count, 0, static_cast<float>(count - 1)) - static_cast<float>(i))
            .abs();
    const Eigen::ArrayXf weights = trust * (-1.5F * distance).exp();
    const float deviation = std::exp((weights * logs).sum() / weights.sum());
    const auto brightness = static_cast<float>(bins[i].brightness);
    if (i > 0 &&
        brightness - levels.brightness.back() < 0.1F * deviation + 1e-5F * std::abs(brightness))
      continue;
    levels.brightness.push_back(brightness);
    levels.deviation.push_back(deviation);
    levels.trust.push_back(trust(i));
  }
  return levels;
}

bool is_uniform(const std::vector<Levels>& channels) {
  double weight = 0;
  double sum = 0;
  double squares = 0;
  for (const Levels& levels : channels) {
    for (std::size_t i = 0; i < levels.trust.size(); ++i) {
      const double log = std::log(levels.deviation[i]);
      weight += levels.trust[i];
      sum += levels.trust[i] * log;
      squares += levels.trust[i] * log * log;
    }
  }
  return squares / weight - std::pow(sum / weight, 2) < std::pow(0.06, 2);
}

Curve stabiliser_of(const Levels& levels) {
  const auto& [brightness, deviation, trust] = levels;
  Curve curve{{brightness[0] - deviation[0] - 1e-4F * std::abs(brightness[0])}, {0}};
  const auto extend = [&](float x, float local) {
    curve.ys.push_back(curve.ys.back() + (x - curve.xs.back()) / local);
    curve.xs.push_back(x);
  };
  extend(brightness[0], deviation[0]);
  for (std::size_t i = 1; i < brightness.size(); ++i) {
    // Shorter segments where the deviation changes much.
    const float ratio = deviation[i] / deviation[i - 1];
    const int pieces = std::min(1 + static_cast<int>(std::abs(std::log(ratio)) / 0.15F), 4);
    for (int piece = 1; piece <= pieces; ++piece) {
      const float end = static_cast<float>(piece) / static_cast<float>(pieces);
      const float middle = end - 0.5F / static_cast<float>(pieces);
      extend(std::lerp(brightness[i - 1], brightness[i], end),
             deviation[i - 1] * std::sqrt(std::lerp(1.0F, ratio * ratio, middle)));
    }
  }
  extend(brightness.back() + deviation.back() + 1e-4F * std::abs(brightness.back()),
         deviation.back());
  const float at_zero = curve(0);
  for (float& y : curve.ys) y -= at_zero;
  return curve;
}

}  // namespace atomsmith
