#pragma once

#include <span>

#include "atomsmith/codes.h"
#include "kernels/batch.h"
#include "kernels/padded.h"

namespace atomsmith::kernels {

/// Where to put what follows from the residuals R = X − DW. Any part may be null.
template <class T>
struct ResidualOutputs {
  T* errors = nullptr;        ///< ‖r‖² of each signal.
  T* residuals = nullptr;     ///< R, laid out like the dictionary.
  Padded<T>* pull = nullptr;  ///< Gains RWᵀ.
  Padded<T>* gram = nullptr;  ///< Gains the lower triangle of WWᵀ.
};

/// A missing entry has no residual, so every update that is written in terms of R heeds the mask.
template <class T>
void sum_residuals(const Padded<T>& dictionary, const Batch<T>& signals, const Codes<T>& codes,
                   const ResidualOutputs<T>& outputs);

/// Some columns E of the residuals, and a few atoms Q that may explain them.
template <class T>
struct Explanation {
  Padded<T>& residuals;
  std::span<const int> users;
  const Padded<T>& atoms;
};

/// E ← E + Q·G, then sums ← sums + E·Gᵀ. G holds the weights of one user after another.
template <class T>
void take_back(const Explanation<T>& explanation, const T* weights, Padded<T>& sums);

/// sums ← sums + E·Gᵀ for G = max(QᵀE, floor): a step of the power method.
template <class T>
void power_step(const Explanation<T>& explanation, T floor, Padded<T>& sums);

/// E ← E − Q·max(QᵀE, floor), for orthonormal Q.
template <class T>
void take_out(const Explanation<T>& explanation, T floor);

}  // namespace atomsmith::kernels
