#include "restoration/noise/evidence.h"

#include <algorithm>
#include <bit>

namespace atomsmith::restoration {

using Eigen::ArrayXf;

float Evidence::flat_density(Index plane, int octave) const {
  return octave < kMeasuredScales ? planes[plane][octave].fine : planes[plane].back().middle;
}

Vector<float> Evidence::features(Index plane) const {
  constexpr Index kEach = ScaleStatistics::kCount;
  constexpr Index kInPlane = kMeasuredScales * kEach;
  const auto flattened = [&](Index which) {
    ArrayXf values(kInPlane);
    for (Index scale = 0; scale < kMeasuredScales; ++scale) {
      ScaleStatistics statistics = planes[which][scale];
      statistics.anisotropy *= orientation(plane);
      auto part = values.segment<kEach>(scale * kEach);
      std::ranges::copy(std::bit_cast<std::array<float, kEach>>(statistics), part.begin());
      part.head<ScaleStatistics::kLevels>() -= flat_density(plane, 1);
    }
    return values;
  };
  const Index others = plane == 0 ? std::ssize(planes) - 1 : 1;
  ArrayXf other = ArrayXf::Zero(kInPlane);
  for (Index i = 0; i < others; ++i) other += flattened(plane == 0 ? i + 1 : 0) / others;
  Vector<float> all(2 * kInPlane + std::ssize(context) + 2);
  all << flattened(plane).matrix(), other.matrix(),
      Vector<float>::Map(context.data(), std::ssize(context)), flat_density(plane, 1),
      plane > 0 ? 1.0F : 0.0F;
  return all.cwiseMax(-6).cwiseMin(6);
}

}  // namespace atomsmith::restoration
