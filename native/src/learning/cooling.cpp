#include "learning/cooling.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "coding/chunks.h"

namespace atomsmith {
namespace {

constexpr int kLeastRounds = 8;
constexpr int kPatientRounds = 36;
constexpr double kCoolingSteps = 10;
constexpr double kLargestJointStep = 0.5;
constexpr double kLongestStride = 12;

}  // namespace

bool has_levelled(std::span<const double> costs) {
  if (std::ssize(costs) < kLeastRounds) return false;
  const Index third = std::ssize(costs) / 3;
  const auto latest =
      Eigen::Map<const Vector<double>>(costs.data(), std::ssize(costs)).tail(2 * third);
  const double before = std::accumulate(latest.begin(), latest.begin() + third, 0.0) / third;
  const double now = std::accumulate(latest.begin() + third, latest.end(), 0.0) / third;
  const double jitter = (latest.tail(2 * third - 1) - latest.head(2 * third - 1)).cwiseAbs().mean();
  const double doubt = std::ssize(costs) < kPatientRounds ? 2 * jitter / std::sqrt(third) : 0;
  return !(before - now + doubt > kWorthwhileGain * now);
}

double following_pace(std::span<const double> costs) {
  return costs.size() < 2 || costs.back() < 0.9 * costs[costs.size() - 2] ? 0.3 : 0.1;
}

double temperature(int settled, double share) {
  return std::min(std::max(3 * share, 1 / (1 + settled / kCoolingSteps)), 1.0);
}

int stride_at(double temperature, double batch_bytes) {
  const double most = std::clamp(kMaxChunkBytes / batch_bytes, 1.0, kLongestStride);
  return static_cast<int>(std::clamp<double>(kLargestJointStep / temperature, 1, most));
}

}  // namespace atomsmith
