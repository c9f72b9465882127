#pragma once

// Separable filters. All of them mirror a region at its edges, and keep a constant as it is.

#include <functional>
#include <vector>

#include "arrays/region.h"

namespace atomsmith::arrays {

/// The 2·radius + 1 taps of the symmetric filter whose gain at ω in [0, π] is about `response(ω)`.
std::vector<float> taps_for(int radius, const std::function<double(double)>& response);

/// A plane that shows `box`, convolved along one axis with an odd number of taps.
Plane convolved(const Plane& plane, const Box& box, int axis, const std::vector<float>& taps,
                const Job& job = {});

/// How many elements of the finer grid, on either side, take part in halving.
inline constexpr int kHalvingReach = 5;

/// A part of the region on a grid of half the size, by Lanczos resampling with three lobes.
Region halved(const Region& region, const Box& part, const Job& job = {});

/// The same way, on a grid of twice the size.
Region doubled(const Region& region, const Box& part, const Job& job = {});

}  // namespace atomsmith::arrays
