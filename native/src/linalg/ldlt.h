#pragma once

#include "base/job.h"
#include "simd/padded.h"

namespace atomsmith::linalg {

/// B ← B·A⁻¹ by the factorisation A = L·diag(pivots)·Lᵀ, in O(K³ + MK²) for a B of M×K. It reads
/// the lower triangle of A, and overwrites it.
///
/// A is a Gram matrix plus diag(`ridge`), so only rounding can leave a pivot below half its ridge.
/// That column of the answer is then zero. A long solve reports `job` as complete now and then, so
/// that it can be cancelled.
///
/// Eigen's would run on the instruction set of the build, at a sixth of the product kernel's speed.
template <class T>
void solve_ldlt(simd::Padded<T>& b, simd::Padded<T>& a, const Vector<T>& ridge, const Job& job);

}  // namespace atomsmith::linalg
