#include "atomsmith/rounding.h"

#include <cmath>

#include "base/check.h"

namespace atomsmith {

void Flux::check() const {
  constexpr double kLowCount = 3;
  constexpr double kMostChange = 0.015;
  if (exact <= 0 || exact >= kLowCount * samples) return;
  const double change = rounded / exact - 1;
  require(std::abs(change) <= kMostChange, "float",
          "output is needed for counts this low: rounding them would change the flux by ",
          std::round(100 * change), "%");
}

}  // namespace atomsmith
