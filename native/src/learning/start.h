#pragma once

#include "learning/training.h"

namespace atomsmith {

/// Sets the first dictionary and blocks, and measures the signals' scale.
template <class T>
void start(const Training<T>& training, Chunks<T>& signals);

}  // namespace atomsmith
