#pragma once

#include <algorithm>
#include <cstddef>
#include <vector>

namespace atomsmith {

/// The value that has `share` of the values below it. There is at least one, and the share is
/// below 1.
template <class T>
T quantile(std::vector<T> values, double share) {
  const auto place = values.begin() + static_cast<std::ptrdiff_t>(share * values.size());
  std::ranges::nth_element(values, place);
  return *place;
}

}  // namespace atomsmith
