#pragma once

#include <span>
#include <vector>

#include "simd/padded.h"

namespace atomsmith::learning {

using simd::Padded;

/// RLS's matrix C = scale · (B − VVᵀ), for a base B. Each step only adds a column to V; the K² work
/// is done for many steps at once, as a matrix product.
template <class T>
struct RlsInverse {
  static constexpr Index kMostDeferred = 24;

  Padded<T> columns;         ///< B, then room for V.
  simd::Buffer<T> diagonal;  ///< Of B − VVᵀ.
  T scale = 1;
  Index deferred = 0;

  // The terms of C·w.
  std::vector<int> term_columns;
  std::vector<T> term_weights;
};

/// One signal, with its code on the atoms at the given positions.
template <class T>
struct RlsSample {
  const T* residual;  ///< r = x − Dw
  std::span<const int> positions;
  const T* weights;  ///< The non-zero entries of w.
  T forgetting;      ///< λ, which is skipped while a diagonal entry of C is at least `ceiling`.
  T ceiling;
  bool nonnegative;
};

/// One update of D and C, as `RecursiveLeastSquares` gives it. It works on Dᵀ.
template <class T>
void rls_step(const RlsSample<T>& sample, RlsInverse<T>& inverse, Padded<T>& transposed);

/// Folds V and the scale into B.
template <class T>
void apply_deferred(RlsInverse<T>& inverse);

}  // namespace atomsmith::learning
