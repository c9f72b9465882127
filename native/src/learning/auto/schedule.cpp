#include "learning/auto/schedule.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "coding/chunks.h"

namespace atomsmith::learning {
namespace {

constexpr int kLeastRounds = 8;
constexpr int kPatientRounds = 36;
constexpr double kDecaySteps = 10;
constexpr double kLargestMergedStep = 0.5;
constexpr double kMostMergedSteps = 12;

}  // namespace

bool has_plateaued(std::span<const double> costs) {
  if (std::ssize(costs) < kLeastRounds) return false;
  const Index third = std::ssize(costs) / 3;
  const auto latest =
      Eigen::Map<const Vector<double>>(costs.data(), std::ssize(costs)).tail(2 * third);
  const double before = std::accumulate(latest.begin(), latest.begin() + third, 0.0) / third;
  const double now = std::accumulate(latest.begin() + third, latest.end(), 0.0) / third;
  const double jitter = (latest.tail(2 * third - 1) - latest.head(2 * third - 1)).cwiseAbs().mean();
  const double uncertainty = std::ssize(costs) < kPatientRounds ? 2 * jitter / std::sqrt(third) : 0;
  return !(before - now + uncertainty > kWorthwhileGain * now);
}

double search_averaging_weight(std::span<const double> costs) {
  return costs.size() < 2 || costs.back() < 0.9 * costs[costs.size() - 2] ? 0.3 : 0.1;
}

double settling_averaging_weight(int settling_steps, int merged) {
  return 2.0 * merged / (settling_steps + merged);
}

double settling_step_size(int settling_steps, double batch_fraction) {
  return std::min(std::max(3 * batch_fraction, 1 / (1 + (settling_steps + 1) / kDecaySteps)), 1.0);
}

int steps_to_merge(double step_size, double batch_bytes) {
  const double most = std::clamp(coding::kMaxChunkBytes / batch_bytes, 1.0, kMostMergedSteps);
  return static_cast<int>(std::clamp<double>(kLargestMergedStep / step_size, 1, most));
}

bool has_converged(int steps, int settling_steps, std::span<const double> costs,
                   double negligible) {
  if (settling_steps < std::max(steps / 2, 12 * kRoundSteps) || costs.size() < 2) return false;
  const double before = std::ranges::min(costs.first(3 * costs.size() / 4));
  return costs.back() >= 0.995 * before - negligible;
}

}  // namespace atomsmith::learning
