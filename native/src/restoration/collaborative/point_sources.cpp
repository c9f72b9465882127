#include "restoration/collaborative/point_sources.h"

#include <algorithm>
#include <cmath>
#include <vector>

#include "arrays/tiles.h"

namespace atomsmith::restoration {
namespace {

using arrays::for_each_band;
using arrays::Plane;

// One pixel in 150,000 of pure noise strays this far.
constexpr float kUnlikely = 4.5F;
constexpr float kImpossible = 6;

/// Whether the pixel stands out, one way, from all of the ring two pixels away: far in the noisy
/// picture, and somewhat in the estimate too.
bool is_spot(const Plane& noisy, const Plane& estimate, Index y, Index x, float deviation) {
  const float sign = noisy(y, x) > estimate(y, x - 2) ? 1 : -1;
  const float highest =
      std::min(sign * noisy(y, x) - kUnlikely * deviation, sign * estimate(y, x) - deviation);
  for (Index dy = -2; dy <= 2; ++dy) {
    for (Index dx = -2; dx <= 2; dx += std::abs(dy) == 2 ? 1 : 4) {
      if (sign * estimate(y + dy, x + dx) > highest) return false;
    }
  }
  return true;
}

/// The columns of the spots in a row, whose noise has these deviations.
std::vector<Index> spots_in(const Plane& noisy, const Plane& estimate, Index y,
                            const Plane& deviations) {
  if (y < 2 || y + 2 >= noisy.rows()) return {};
  const Index inner = noisy.cols() - 4;
  const auto off = [&](Index dy, Index dx) {
    return (noisy.row(y).segment(2, inner) - estimate.row(y + dy).segment(2 + dx, inner)).abs();
  };
  const Plane excess = off(0, -2).min(off(0, 2)).min(off(-2, 0)).min(off(2, 0)) -
                       kUnlikely * deviations.middleCols(2, inner);
  if (excess.maxCoeff() < 0) return {};
  std::vector<Index> spots;
  for (Index x = 2; x < inner + 2; ++x) {
    if (excess(x - 2) >= 0 && is_spot(noisy, estimate, y, x, deviations(x))) spots.push_back(x);
  }
  return spots;
}

}  // namespace

Plane residual_without_spots(const Plane& noisy, Plane estimate, const Plane& deviations,
                             float tail, const Job& job) {
  std::vector<std::vector<Index>> spots(noisy.rows());
  for_each_band(noisy.rows(), job.part(0, 0.5), [&](int top, int height) {
    for (int y = top; y < top + height; ++y) {
      spots[y] = spots_in(noisy, estimate, y, tail * deviations.row(y));
    }
  });
  for (Index y = 0; y < noisy.rows(); ++y) {
    for (const Index x : spots[y]) {
      estimate.block<3, 3>(y - 1, x - 1) = noisy.block<3, 3>(y - 1, x - 1);
    }
  }
  for_each_band(noisy.rows(), job.part(0.5, 1), [&](int top, int height) {
    // Whatever its shape, a difference that noise cannot explain belongs to the picture.
    const auto difference = (noisy - estimate).middleRows(top, height);
    const auto room = kImpossible * tail * deviations.middleRows(top, height) - difference.abs();
    const auto most = (kUnlikely / (kImpossible - kUnlikely) * room).max(0);
    estimate.middleRows(top, height) = difference.min(most).max(-most);
  });
  return estimate;
}

}  // namespace atomsmith::restoration
