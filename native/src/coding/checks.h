#pragma once

#include <cstdint>

#include "coding/batch.h"

namespace atomsmith::coding {

/// Throws unless every value that is not `missing`, which may be null, is finite. The message calls
/// a column a `noun`, and counts them from `first`.
template <class T>
void check_finite(const Batch<T>& values, const std::uint8_t* missing, Index first,
                  const char* argument, const char* noun);

/// Throws unless there is an atom, the shape is within the limits, and the values are usable.
template <class T>
void check_dictionary(const MatrixRef<T>& dictionary, const char* argument);

/// Throws unless the signals and the atoms have the same length.
void check_lengths(Index length, Index signals, Index atom_length, Index atoms);

}  // namespace atomsmith::coding
