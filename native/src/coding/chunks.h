#pragma once

#include <vector>

#include "atomsmith/signals.h"
#include "coding/batch.h"

namespace atomsmith::coding {

inline constexpr Index kMaxChunkBytes = 32 << 20;

/// Consecutive signals.
struct Run {
  Index first;
  Index count;
};

/// Hands out Signals a chunk at a time. Signals in memory are one chunk.
template <class T>
class Chunks {
 public:
  /// Throws if the shape is past the limits, or is not the mask's. Signals that are read on demand
  /// come `chunk_bytes` at a time.
  explicit Chunks(const Signals<T>& signals, Index chunk_bytes = kMaxChunkBytes);

  /// Only the signals of these runs, one after another.
  Chunks(const Signals<T>& signals, std::vector<Run> runs);

  [[nodiscard]] Index length() const { return signals_.length(); }
  [[nodiscard]] Index signal_count() const { return count_; }
  [[nodiscard]] bool masked() const { return signals_.masked(); }
  [[nodiscard]] Index size() const { return (signal_count() + chunk_size_ - 1) / chunk_size_; }

  /// The number of a chunk's first signal; past the last chunk, the number of signals.
  [[nodiscard]] Index first(Index chunk) const {
    return std::min(chunk * chunk_size_, signal_count());
  }

  /// Valid until another chunk is read. Throws if a value that is not masked is not finite.
  Batch<T> read(Index chunk);

  /// Leaves it to the caller, who looks at every value anyway, to call `read` on seeing a bad one.
  Batch<T> read_unchecked(Index chunk);

  /// As `read`, but these chunks are dealt out in short runs from all over the signals, so each is
  /// a fair sample even of sorted data.
  Batch<T> read_spread(Index chunk);

 private:
  [[nodiscard]] bool is_in_place() const { return signals_.values_ && !masked() && runs_.empty(); }
  void load(Index first, Index count, Index place);
  void load_run(Run run, Index place);

  const Signals<T>& signals_;
  std::vector<Run> runs_;  // Empty for all signals.
  Index count_ = signals_.count();
  Index chunk_size_;
  Index ready_ = -1;  // The chunk that was read and checked last.
  Matrix<T> copy_;
};

}  // namespace atomsmith::coding
