#pragma once

#include <optional>
#include <span>

#include "base/job.h"
#include "coding/rule.h"

namespace atomsmith {

/// Codes batches of signals with a fixed dictionary, over threads.
template <class T>
class BatchCoder {
 public:
  BatchCoder(const MatrixRef<T>& dictionary, const Rule& rule, std::span<const int> blocks = {});

  /// Forms the Gram matrix if coding this many signals pays for it. It changes no code. Call it
  /// before the coder is shared, since it writes.
  void expect(Index signals, const Job& job);

  /// Gets the codes of the signals from `first` on: in order and one call at a time, on any thread.
  using Sink = std::function<void(Index first, const Codes<T>& codes)>;

  /// Returns false if a value is not finite.
  bool stream(const Batch<T>& signals, const Job& job, const Sink& sink) const;

  /// No codes yet, but the memory for those of the signals, where their sizes are known.
  [[nodiscard]] Codes<T> room_for(const Batch<T>& signals) const;

  /// Empty if a value is not finite.
  [[nodiscard]] std::optional<Codes<T>> try_code(const Batch<T>& signals, const Job& job) const;

  /// For signals that are known to be finite. Calls `expect` too.
  [[nodiscard]] Codes<T> code(const Batch<T>& signals, const Job& job);

  [[nodiscard]] const kernels::Atoms<T>& atoms() const { return atoms_; }

  /// Keeps an atom, or a block of the layout, out of the codes, or lets the last such back in.
  void set_hidden(Index block, bool hidden);

  /// For callers with a loop and threads of their own: one for each thread.
  [[nodiscard]] std::unique_ptr<kernels::Pursuit<T>> pursuit() const {
    return rule_.pursuit(atoms_);
  }

 private:
  Rule rule_;
  kernels::Atoms<T> atoms_;
  std::vector<T> hidden_scales_;
};

/// Adds the codes of `more` to the end of `codes`.
template <class T>
void append(Codes<T>& codes, const Codes<T>& more);

/// Leaves no codes, and keeps the memory.
template <class T>
void clear(Codes<T>& codes) {
  codes.indptr.resize(1);
  codes.indices.clear();
  codes.values.clear();
}

}  // namespace atomsmith
