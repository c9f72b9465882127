#pragma once

#include <span>

#include "simd/padded.h"

namespace atomsmith::linalg {

/// The chosen columns E of a matrix, and the few vectors Q of an approximation E ≈ Q·W.
template <class T>
struct LowRankFit {
  simd::Padded<T>& matrix;
  std::span<const int> chosen;
  const simd::Padded<T>& basis;
};

/// E ← E + Q·W, then sums ← sums + E·Wᵀ. `weights` holds W, column by column.
template <class T>
void add_back(const LowRankFit<T>& fit, const T* weights, simd::Padded<T>& sums);

/// sums ← sums + E·Wᵀ for W = max(QᵀE, floor). Without a floor, that adds EEᵀQ.
template <class T>
void power_step(const LowRankFit<T>& fit, T floor, simd::Padded<T>& sums);

/// E ← E − q·max(qᵀE, floor), for each column q of Q in turn.
template <class T>
void project_out(const LowRankFit<T>& fit, T floor);

}  // namespace atomsmith::linalg
