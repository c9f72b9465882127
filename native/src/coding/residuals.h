#pragma once

#include "atomsmith/codes.h"
#include "coding/batch.h"
#include "simd/padded.h"

namespace atomsmith::coding {

using simd::Padded;

/// Where to put what follows from the residuals R = X − DW. Any part may be null.
template <class T>
struct ResidualOutputs {
  T* errors = nullptr;               ///< ‖r‖² of each signal.
  T* residuals = nullptr;            ///< R, laid out like the dictionary.
  Padded<T>* correlation = nullptr;  ///< Gains RWᵀ.
  Padded<T>* gram = nullptr;         ///< Gains the lower triangle of WWᵀ.
};

/// A missing entry has no residual, so every update that is written in terms of R heeds the mask.
template <class T>
void sum_residuals(const Padded<T>& dictionary, const Batch<T>& signals, const Codes<T>& codes,
                   const ResidualOutputs<T>& outputs);

}  // namespace atomsmith::coding
