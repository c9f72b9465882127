#include "restoration/scale_rule.h"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace atomsmith::restoration {
namespace {

/// A spectrum as one level of the pyramid sees it.
struct View {
  const Spectrum& spectrum;
  int level;

  const Octave& operator[](int k) const { return spectrum[std::min(level + k, kOctaves - 1)]; }
  [[nodiscard]] float rise(int k) const {
    return std::clamp((*this)[k].density - (*this)[k - 1].density, -0.5F, 2.0F);
  }
};

PlanePlan plan_plane(View own, View first, const ScaleRule& rule) {
  const auto& [deviation, whitening, crossover, tail] = rule;
  const float log_deviation = own[1].density + deviation.gain + deviation.fine * own.rise(1) +
                              deviation.coarse * own.rise(2) + deviation.detail * own[0].detail +
                              deviation.brightness * (first[1].density - own[1].density);
  const float log_crossover = crossover.base + crossover.fine * own.rise(1) +
                              crossover.coarse * own.rise(2) + crossover.detail * own[1].detail;
  // Each halving of the picture halves white noise.
  PlanePlan plan{.deviation = std::ldexp(std::exp(log_deviation), -own.level),
                 .crossover = std::numbers::pi_v<float> * std::exp(log_crossover),
                 .tail = std::exp(tail)};
  for (const float excess : own[0].anisotropy) {
    plan.whitening.push_back(
        std::clamp(whitening.rise * own.rise(1) - whitening.anisotropy * excess, -0.5F, 0.8F));
  }
  return plan;
}

}  // namespace

LevelPlan plan_level(const NoiseModel& model, int level, const ScaleRules& rules) {
  LevelPlan plan{std::vector<PlanePlan>(model.channels.size())};
  if (model.is_white()) return plan;
  const View first{model.spectra[0], level};
  for (std::size_t p = 0; p < plan.planes.size(); ++p) {
    const auto& [finest, coarser] = p > 0                     ? rules.colour
                                    : plan.planes.size() == 1 ? rules.grey
                                                              : rules.brightness;
    const View own{model.spectra[p], level};
    plan.planes[p] = plan_plane(own, first, level == 0 ? finest : coarser);
    plan.correlation += (own.rise(1) + own.rise(2)) / static_cast<float>(plan.planes.size());
  }
  plan.correlation = std::clamp(plan.correlation, 0.0F, 1.0F);
  return plan;
}

}  // namespace atomsmith::restoration
