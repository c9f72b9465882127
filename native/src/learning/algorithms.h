#pragma once

#include <string_view>

#include "learning/training.h"

namespace atomsmith {

/// How a stream is fed to a learner: always `size` signals at a time, however they arrived.
struct Feed {
  Index size;
  Index window = 0;  ///< The latest signals that it needs to see again.
};

/// What a learner does. Only those that learn from streams have `stream` and `feed`.
template <class T>
struct Steps {
  /// Passes over all the signals once, and tallies each.
  void (*epoch)(const Training<T>& training, Chunks<T>& signals);

  /// Learns from the last `count` of the recent signals, and tallies them.
  void (*stream)(const Training<T>& training, const Batch<T>& recent, Index count) = nullptr;

  Feed (*feed)(const LearnOptions& options, const Plan& plan) = nullptr;
};

/// The steps of the learner that a struct of this name defines, in a file of its own: see steps.h.
template <class T, class Definition>
Steps<T> steps_of();

/// A row of the one table of learners.
template <class T>
struct Algorithm {
  const char* name;
  const char* title;
  const char* summary;
  bool plain;
  bool blocks;
  Steps<T> (*steps)();
  bool stops_itself = false;  ///< By setting `State::converged`.
};

/// Throws InvalidArgument for an unknown name.
template <class T>
const Algorithm<T>& find_algorithm(std::string_view name);

}  // namespace atomsmith
