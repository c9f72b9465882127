#pragma once

#include "learning/engine/training.h"

namespace atomsmith::learning {

/// Sets the first dictionary and blocks, and measures the signals' scale.
template <class T>
void start(const LearnOptions& options, const Training<T>& training, Chunks<T>& signals);

}  // namespace atomsmith::learning
