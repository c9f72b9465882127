#pragma once

#include <algorithm>
#include <vector>

namespace atomsmith {

/// The upper median of at least one value.
template <class T>
T median(std::vector<T> values) {
  const auto middle = values.begin() + std::ssize(values) / 2;
  std::ranges::nth_element(values, middle);
  return *middle;
}

}  // namespace atomsmith
