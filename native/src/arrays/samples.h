#pragma once

#include <algorithm>
#include <cstdint>
#include <limits>
#include <variant>

namespace atomsmith::arrays {

/// A caller's samples, of any type, and those of a result.
using Source = std::variant<const std::uint8_t*, const std::uint16_t*, const float*, const double*>;
using Target = std::variant<std::uint8_t*, std::uint16_t*, float*, double*>;

/// A plane holds (sample − origin) / step, so that floats serve at any scale and offset.
struct Units {
  double origin = 0;
  double step = 1;
  float reach = std::numeric_limits<float>::max();  ///< Values are read as at most this far from 0.

  /// NaN stays NaN.
  [[nodiscard]] float limited(float value) const { return std::clamp(value, -reach, reach); }
};

}  // namespace atomsmith::arrays
