#include "imaging/point_sources.h"

#include <algorithm>
#include <cmath>
#include <vector>

namespace atomsmith {
namespace {

// One pixel in 150,000 of pure noise strays this far.
constexpr float kUnlikely = 4.5F;
constexpr float kImpossible = 6;

/// Whether the pixel stands out, one way, from all of the ring two pixels away: far in the noisy
/// picture, and somewhat in the estimate too.
bool is_spot(const Plane& noisy, const Plane& estimate, Index y, Index x) {
  const float sign = noisy(y, x) > estimate(y, x - 2) ? 1 : -1;
  const float highest = std::min(sign * noisy(y, x) - kUnlikely, sign * estimate(y, x) - 1);
  for (Index dy = -2; dy <= 2; ++dy) {
    for (Index dx = -2; dx <= 2; dx += std::abs(dy) == 2 ? 1 : 4) {
      if (sign * estimate(y + dy, x + dx) > highest) return false;
    }
  }
  return true;
}

}  // namespace

void keep_point_sources(const Plane& noisy, Plane& estimate) {
  const Index inner = noisy.cols() - 4;
  std::vector<std::pair<Index, Index>> spots;
  Plane contrast(1, inner);
  for (Index y = 2; y < noisy.rows() - 2; ++y) {
    const auto off = [&](Index dy, Index dx) {
      return (noisy.row(y).segment(2, inner) - estimate.row(y + dy).segment(2 + dx, inner)).abs();
    };
    contrast = off(0, -2).min(off(0, 2)).min(off(-2, 0)).min(off(2, 0));
    if (contrast.maxCoeff() < kUnlikely) continue;
    for (Index x = 2; x < inner + 2; ++x) {
      if (contrast(x - 2) >= kUnlikely && is_spot(noisy, estimate, y, x)) spots.emplace_back(y, x);
    }
  }
  for (const auto& [y, x] : spots)
    estimate.block<3, 3>(y - 1, x - 1) = noisy.block<3, 3>(y - 1, x - 1);

  // Whatever its shape, a difference that noise cannot explain belongs to the picture.
  const auto difference = noisy - estimate;
  const auto most =
      (kUnlikely / (kImpossible - kUnlikely) * (kImpossible - difference.abs())).max(0);
  estimate = noisy - difference.min(most).max(-most);
}

}  // namespace atomsmith
