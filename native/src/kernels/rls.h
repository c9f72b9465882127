#pragma once

#include <span>
#include <vector>

#include "kernels/padded.h"

namespace atomsmith::kernels {

/// RLS's matrix C = scale · (C₀ − VVᵀ). Each step only adds a column to V; the K² work is done for
/// many steps at once, as a matrix product.
template <class T>
struct RlsInverse {
  static constexpr Index kMostDeferred = 24;

  Padded<T> columns;   ///< C₀, then room for V.
  Buffer<T> diagonal;  ///< Of C₀ − VVᵀ.
  T scale = 1;
  Index deferred = 0;

  // The terms of C·w.
  std::vector<int> term_columns;
  std::vector<T> term_weights;
};

/// One signal, with its code on the atoms at the given positions.
template <class T>
struct RlsSample {
  const T* residual;
  std::span<const int> positions;
  const T* weights;
  T forgetting;  ///< λ, which is skipped while a diagonal entry of C is at least `ceiling`.
  T ceiling;
  bool nonnegative;
};

/// Lines 6 to 9 of the paper's Algorithm 4, on Dᵀ.
template <class T>
void rls_step(const RlsSample<T>& sample, RlsInverse<T>& inverse, Padded<T>& transposed);

/// Folds V and the scale into C₀.
template <class T>
void settle(RlsInverse<T>& inverse);

}  // namespace atomsmith::kernels
