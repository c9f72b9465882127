#include "imaging/noise_level.h"

#include <algorithm>
#include <cmath>
#include <span>

#include "base/quantile.h"

namespace atomsmith {
namespace {

constexpr Index kMostBins = 12;
constexpr Index kFewestInBin = 120;

/// The flattest fifth of the blocks of one brightness. Energies are relative to the noise's shape.
struct Bin {
  float brightness = 0;
  float energy = 0;
  float slant = 0;  ///< Their energy at low frequencies, relative to that.
  float rise = 0;   ///< The energy of the next fifth, relative to that.
};

std::vector<Bin> flattest_by_brightness(const Blocks& blocks, const Spectrum& shape) {
  const auto mean_energies = [&](const Spectrum& mask) {
    return weighted_energies(blocks.coefficients, mask / mask.sum() / shape);
  };
  const Eigen::ArrayXf coarse = mean_energies(band(1, 4));
  const Eigen::ArrayXf fine = mean_energies(band(3, 14));
  std::vector<std::pair<float, int>> order;
  for (int n = 0; n < fine.size(); ++n) {
    if (fine(n) > 1e-8F * coarse(n)) order.emplace_back(blocks.means(n), n);
  }
  if (order.size() < 2) return {};
  const Index size = std::ssize(order);
  const Index count = std::clamp<Index>(size / kFewestInBin, 1, kMostBins);
  std::ranges::sort(order);
  std::vector<Bin> bins;
  for (Index i = 0; i < count; ++i) {
    const std::span members(order.begin() + size * i / count,
                            order.begin() + size * (i + 1) / count);
    for (auto& [key, n] : members) key = fine(n) + coarse(n) / 2;
    const Index fifth = (std::ssize(members) + 4) / 5;
    std::ranges::sort(members);
    const auto mean = [&](const Eigen::ArrayXf& values, Index first) {
      float sum = 0;
      for (const auto& [key, n] : members.subspan(first, fifth)) sum += values(n);
      return sum / static_cast<float>(fifth);
    };
    const float energy = mean(fine, 0);
    bins.push_back(
        {mean(blocks.means, 0), energy, mean(coarse, 0) / energy, mean(fine, fifth) / energy});
  }
  return bins;
}

/// The x that minimises Σ trust·(x − value)² + Σ stiffness·(the step to the next x)².
Eigen::ArrayXf smoothed(Eigen::ArrayXf values, Eigen::ArrayXf trust,
                        const Eigen::ArrayXf& stiffness) {
  for (Index i = 1; i < values.size(); ++i) {
    const float passed = trust(i - 1) * stiffness(i - 1) / (trust(i - 1) + stiffness(i - 1));
    values(i) = std::lerp(values(i), values(i - 1), passed / (passed + trust(i)));
    trust(i) += passed;
  }
  for (Index i = values.size() - 2; i >= 0; --i) {
    values(i) = std::lerp(values(i), values(i + 1), stiffness(i) / (stiffness(i) + trust(i)));
  }
  return values;
}

/// The logarithm of the deviation may change about as that of the brightness above black does.
Eigen::ArrayXf stiffness_between(const std::vector<Bin>& bins) {
  const float black =
      bins.front().brightness - (bins.back().brightness - bins.front().brightness) / 10;
  return Eigen::ArrayXf::NullaryExpr(std::ssize(bins) - 1, [&](Index i) {
    const float ratio = (bins[i + 1].brightness - black) / (bins[i].brightness - black);
    const float step = 0.03F + (ratio > 1 && std::isfinite(ratio) ? 0.18F * std::log(ratio) : 0);
    return 1 / (step * step);
  });
}

}  // namespace

Levels measure_levels(const Blocks& blocks, const Spectrum& shape) {
  const std::vector<Bin> bins = flattest_by_brightness(blocks, shape);
  if (bins.empty()) return {};
  const auto logs_of = [&](float Bin::* field) {
    Eigen::ArrayXf logs(bins.size());
    std::ranges::transform(bins, logs.data(),
                           [&](const Bin& bin) { return std::log(bin.*field + 1e-30F); });
    return logs;
  };
  const auto excess = [](const Eigen::ArrayXf& logs) -> Eigen::ArrayXf {
    return (logs - quantile(logs, 0.25)).max(0);
  };
  // Texture is coarser than noise and less even, so it shows against the bins that have the least.
  // It lifts a bin's energy, and makes the bin follow its neighbours.
  const Eigen::ArrayXf texture =
      0.7F * excess(logs_of(&Bin::slant)) + 1.5F * excess(logs_of(&Bin::rise));
  Eigen::ArrayXf trust = (4e-4F + 0.36F * texture.square() + texture.square().square()).inverse();
  const Eigen::ArrayXf ceilings = logs_of(&Bin::energy) / 2;
  const Eigen::ArrayXf stiffness = stiffness_between(bins);
  Eigen::ArrayXf logs = ceilings - 0.25F * texture;
  // Texture only ever adds, so a bin that lies below its neighbours is to be believed.
  const Eigen::Array<bool, Eigen::Dynamic, 1> below = ceilings < smoothed(logs, trust, stiffness);
  logs = below.select(ceilings, logs);
  trust = below.select(trust.max(1000), trust);
  const Eigen::ArrayXf deviations = smoothed(logs, trust, stiffness).exp();
  Levels levels;
  for (Index i = 0; i < deviations.size(); ++i) {
    const float brightness = bins[i].brightness;
    const float least_step = 0.1F * deviations(i) + 1e-5F * std::abs(brightness);
    if (i > 0 && brightness < levels.brightness.back() + least_step) continue;
    levels.brightness.push_back(brightness);
    levels.deviation.push_back(deviations(i));
    levels.trust.push_back(trust(i));
  }
  return levels;
}

bool is_uniform(const std::vector<Levels>& channels) {
  constexpr double kMostSpread = 0.06;
  double weight = 0;
  double sum = 0;
  double squares = 0;
  for (const Levels& levels : channels) {
    if (levels.trust.empty()) return false;
    for (std::size_t i = 0; i < levels.trust.size(); ++i) {
      const double log = std::log(levels.deviation[i]);
      weight += levels.trust[i];
      sum += levels.trust[i] * log;
      squares += levels.trust[i] * log * log;
    }
  }
  return squares / weight - std::pow(sum / weight, 2) < kMostSpread * kMostSpread;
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
