#pragma once

#include <algorithm>
#include <cstddef>
#include <vector>

namespace atomsmith::inline base {

/// The value that stands `share` of the way up the sorted values, of which there is at least one.
template <class Values>
auto quantile(const Values& values, double share) {
  std::vector sorted(values.begin(), values.end());
  const auto place = sorted.begin() + static_cast<std::ptrdiff_t>(share * (sorted.size() - 1));
  std::ranges::nth_element(sorted, place);
  return *place;
}

}  // namespace atomsmith::inline base
