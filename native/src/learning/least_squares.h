#pragma once

#include "learning/pass.h"

namespace atomsmith {

/// MOD's update, D ← D + RWᵀ(WWᵀ + δI)⁻¹.
///
/// That is the paper's X·W† but for a tiny δ, which leaves unused atoms alone where the
/// pseudo-inverse would zero them for good. Non-negative atoms take coordinate descent instead.
/// A long solve reports the end of `job` again and again, so that it can be cancelled.
template <class T>
void refit(const Training<T>& training, Sums<T> sums, Matrix<T>& dictionary, const Job& job);

/// One sweep of exact descent on each atom in turn, over the unit sphere. Keeps `sums.pull` true
/// for the moved atoms.
template <class T>
void descend(const Training<T>& training, Sums<T>& sums, Matrix<T>& dictionary);

}  // namespace atomsmith
