#include "simd/weighted_sum.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "simd/weighted_sum.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace atomsmith::simd::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

HWY_NOINLINE void weighted_sum(const float* const* terms, std::span<const float> weights,
                               std::ptrdiff_t length, float* out) {
  constexpr hn::ScalableTag<float> kTag;
  constexpr std::ptrdiff_t kLanes = hn::MaxLanes(kTag);
  constexpr int kVectors = 4;  // Independent sums, which hide the latency of an addition.
  std::ptrdiff_t i = 0;
  for (; i + kVectors * kLanes <= length; i += kVectors * kLanes) {
    hn::Vec<decltype(kTag)> sums[kVectors];
    for (auto& sum : sums) sum = hn::Zero(kTag);
    for (std::size_t k = 0; k < weights.size(); ++k) {
      HWY_UNROLL(4)
      for (int v = 0; v < kVectors; ++v) {
        const auto values = hn::LoadU(kTag, terms[k] + i + v * kLanes);
        sums[v] = hn::MulAdd(values, hn::Set(kTag, weights[k]), sums[v]);
      }
    }
    for (int v = 0; v < kVectors; ++v) hn::StoreU(sums[v], kTag, out + i + v * kLanes);
  }
  for (; i < length; i += kLanes) {
    auto sum = hn::Zero(kTag);
    for (std::size_t k = 0; k < weights.size(); ++k) {
      sum = hn::MulAdd(hn::LoadN(kTag, terms[k] + i, length - i), hn::Set(kTag, weights[k]), sum);
    }
    hn::StoreN(sum, kTag, out + i, length - i);
  }
}

}  // namespace atomsmith::simd::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace atomsmith::simd {

HWY_EXPORT(weighted_sum);

void weighted_sum(const float* const* terms, std::span<const float> weights, std::ptrdiff_t length,
                  float* out) {
  HWY_DYNAMIC_DISPATCH(weighted_sum)(terms, weights, length, out);
}

}  // namespace atomsmith::simd
#endif
