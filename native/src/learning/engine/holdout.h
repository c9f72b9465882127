#pragma once

#include "learning/engine/training.h"

namespace atomsmith::learning {

/// The signals to learn from, and those that are set aside.
template <class T>
struct Split {
  Chunks<T> training;
  std::optional<Chunks<T>> held_out;
};

/// Sets aside the last `share` of each tenth of the signals. Whole runs keep the overlapping
/// windows of a recording on one side, and ten of them make a fair sample of sorted data.
template <class T>
Split<T> split_off(const Signals<T>& signals, double share);

/// The root-mean-square residual per value, of the signals as the learner's dictionary codes them.
template <class T>
double error_on(const Training<T>& training, Chunks<T>& signals, const Job& job);

}  // namespace atomsmith::learning
