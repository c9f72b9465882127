#include "restoration/noise/stabiliser.h"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace atomsmith::restoration {

Curve stabiliser(const ChannelNoise& noise, float floor) {
  const auto& [brightness, levels] = noise.level;
  const auto variance = [&](std::size_t i) {
    return levels[i] * levels[i] + floor * noise.photon * noise.photon;
  };
  Curve curve{{brightness[0]}, {0}};
  for (std::size_t i = 1; i < brightness.size(); ++i) {
    // Shorter segments where the variance changes much.
    const float change = std::abs(std::log(variance(i) / variance(i - 1)));
    const float pieces = std::min(1 + std::floor(change / 0.5F), 4.0F);
    for (float piece = 1; piece <= pieces; ++piece) {
      const float x = std::lerp(brightness[i - 1], brightness[i], piece / pieces);
      const float local = std::lerp(variance(i - 1), variance(i), (piece - 0.5F) / pieces);
      curve.add(x, curve.ys.back() + (x - curve.xs.back()) / std::sqrt(local));
    }
  }
  const float at_zero = curve(0);
  for (float& y : curve.ys) y -= at_zero;
  return curve;
}

Curve unclipping(const ChannelNoise& noise) {
  constexpr double kFar = 1e6;
  const auto in_units = [&](std::optional<double> limit, double none) {
    return limit ? std::clamp((*limit - noise.units.origin) / noise.units.step, -kFar, kFar) : none;
  };
  const double low = in_units(noise.limits.low, -kFar);
  const double high = in_units(noise.limits.high, kFar);
  // What clipping adds to the mean at a distance t from the limit: φ(t) − t·Φ(−t).
  const auto lift = [](double t) {
    using std::numbers::sqrt2;
    return std::exp(-t * t / 2) * std::numbers::inv_sqrtpi / sqrt2 - t * std::erfc(t / sqrt2) / 2;
  };
  std::vector<double> values;
  for (const double distance : {0.0, 0.4, 0.9, 1.45, 2.2, 3.5}) {
    if (2 * distance >= high - low) break;
    values.insert(values.end(), {low + distance, high - distance});
  }
  std::ranges::sort(values);
  Curve curve{{static_cast<float>(low - 1)}, {static_cast<float>(low)}};
  for (const double value : values) {
    curve.add(static_cast<float>(value + lift(value - low) - lift(high - value)),
              static_cast<float>(value));
  }
  curve.add(static_cast<float>(high + 1), static_cast<float>(high));
  return curve;
}

}  // namespace atomsmith::restoration
