#pragma once

#include <cstddef>
#include <span>

namespace atomsmith::simd {

/// out[i] ← Σₖ weights[k]·terms[k][i] for i < length, summed in order of k. Nothing needs padding.
void weighted_sum(const float* const* terms, std::span<const float> weights, std::ptrdiff_t length,
                  float* out);

}  // namespace atomsmith::simd
