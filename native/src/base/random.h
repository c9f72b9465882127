#pragma once

#include <cstddef>
#include <cstdint>
#include <utility>
#include <vector>

namespace atomsmith::inline base {

/// SplitMix64 with our own distributions, since the standard library's differ between vendors.
/// Each (seed, stream) pair gives its own sequence, so parallel work needs no shared generator.
class Random {
 public:
  explicit Random(std::uint64_t seed, std::uint64_t stream = 0)
      : state_(mix(mix(seed + kIncrement) + stream)) {}

  std::uint64_t bits() { return mix(state_ += kIncrement); }

  /// In [0, 1).
  double uniform() { return static_cast<double>(bits() >> 11) * 0x1p-53; }

  /// In [0, count).
  std::ptrdiff_t below(std::ptrdiff_t count) {
    return static_cast<std::ptrdiff_t>(uniform() * static_cast<double>(count));
  }

  /// Of mean 0 and variance 1.
  double normal();

  /// 0 … count − 1 in random order.
  std::vector<int> permutation(std::ptrdiff_t count);

 private:
  static constexpr std::uint64_t kIncrement = 0x9e3779b97f4a7c15;

  static std::uint64_t mix(std::uint64_t z) {
    z = (z ^ (z >> 30)) * 0xbf58476d1ce4e5b9;
    z = (z ^ (z >> 27)) * 0x94d049bb133111eb;
    return z ^ (z >> 31);
  }

  std::uint64_t state_;
  double spare_ = 0;
};

}  // namespace atomsmith::inline base
