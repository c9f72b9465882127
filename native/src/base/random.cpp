#include "base/random.h"

#include <cmath>

namespace atomsmith::inline base {

// Marsaglia's polar method, which makes two values at a time.
double Random::normal() {
  if (spare_ != 0) return std::exchange(spare_, 0);
  for (;;) {
    const double x = 2 * uniform() - 1;
    const double y = 2 * uniform() - 1;
    const double radius2 = x * x + y * y;
    if (radius2 >= 1 || radius2 == 0) continue;
    const double scale = std::sqrt(-2 * std::log(radius2) / radius2);
    spare_ = y * scale;
    return x * scale;
  }
}

std::vector<int> Random::permutation(std::ptrdiff_t count) {
  std::vector<int> order(count);
  for (int i = 0; i < count; ++i) {
    order[i] = i;
    std::swap(order[i], order[below(i + 1)]);
  }
  return order;
}

}  // namespace atomsmith::inline base
