#pragma once

// From real values to the samples of a picture, for callers whose type the library lacks.

#include <algorithm>
#include <concepts>
#include <limits>

namespace atomsmith {

/// The nearest value of the type. Halves round away from zero.
template <class T>
T to_sample(double value) {
  using Limits = std::numeric_limits<T>;
  if (value >= static_cast<double>(Limits::max())) return Limits::max();
  const double half = !std::integral<T> ? 0 : value < 0 ? -0.5 : 0.5;
  return static_cast<T>(std::max(value + half, static_cast<double>(Limits::lowest())));
}

/// The sum of some denoised values, before and after they were rounded to whole numbers.
struct Flux {
  double exact = 0;
  double rounded = 0;
  double samples = 0;

  void operator+=(const Flux& more) {
    *this = {exact + more.exact, rounded + more.rounded, samples + more.samples};
  }

  /// Throws InvalidArgument for `float` if the values are counts of under 3 on average, and
  /// rounding changed their sum by more than 1.5%.
  void check() const;
};

}  // namespace atomsmith
