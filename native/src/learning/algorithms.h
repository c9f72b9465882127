#pragma once

#include <string_view>

#include "learning/training.h"

namespace atomsmith {

/// How a stream is fed to a learner: always `size` signals at a time, however they arrived.
struct Feed {
  Index size;
  Index window = 0;  ///< The latest signals that it needs to see again.
};

/// Passes over all the signals once, and tallies each.
template <class T>
using EpochStep = void(const Training<T>& training, Chunks<T>& signals);

/// Learns from the last `count` of the recent signals, and tallies them.
template <class T>
using StreamStep = void(const Training<T>& training, const Batch<T>& recent, Index count);

/// A row of the one table of learners.
template <class T>
struct Algorithm {
  const char* name;
  const char* title;
  const char* summary;
  bool plain;
  bool blocks;
  EpochStep<T>* epoch;
  StreamStep<T>* stream = nullptr;
  Feed (*feed)(const LearnOptions&, const Plan&) = nullptr;
  bool stops_itself = false;  ///< By setting `State::converged`.
};

/// Throws InvalidArgument for an unknown name.
template <class T>
const Algorithm<T>& find_algorithm(std::string_view name);

// Each of these is defined in the file named after its algorithm.

template <class T>
void auto_epoch(const Training<T>& training, Chunks<T>& signals);
template <class T>
void gradient_epoch(const Training<T>& training, Chunks<T>& signals);
template <class T>
void mod_epoch(const Training<T>& training, Chunks<T>& signals);
template <class T>
void ksvd_epoch(const Training<T>& training, Chunks<T>& signals);
template <class T>
void ksvd_approx_epoch(const Training<T>& training, Chunks<T>& signals);
template <class T>
void rls_epoch(const Training<T>& training, Chunks<T>& signals);
template <class T>
void mod_cu_epoch(const Training<T>& training, Chunks<T>& signals);
template <class T>
void pure_epoch(const Training<T>& training, Chunks<T>& signals);
template <class T>
void odl_epoch(const Training<T>& training, Chunks<T>& signals);
template <class T>
void block_rls_epoch(const Training<T>& training, Chunks<T>& signals);

template <class T>
void auto_stream(const Training<T>& training, const Batch<T>& recent, Index count);
template <class T>
void rls_stream(const Training<T>& training, const Batch<T>& recent, Index count);
template <class T>
void pure_stream(const Training<T>& training, const Batch<T>& recent, Index count);
template <class T>
void odl_stream(const Training<T>& training, const Batch<T>& recent, Index count);
template <class T>
void block_rls_stream(const Training<T>& training, const Batch<T>& recent, Index count);

Feed auto_feed(const LearnOptions& options, const Plan& plan);
Feed rls_feed(const LearnOptions& options, const Plan& plan);
Feed pure_feed(const LearnOptions& options, const Plan& plan);
Feed odl_feed(const LearnOptions& options, const Plan& plan);
Feed block_rls_feed(const LearnOptions& options, const Plan& plan);

}  // namespace atomsmith
