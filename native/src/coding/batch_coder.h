#pragma once

#include <optional>
#include <span>

#include "base/job.h"
#include "coding/codes.h"
#include "coding/rule.h"

namespace atomsmith::coding {

/// Codes batches of signals with a fixed dictionary, over threads.
template <class T>
class BatchCoder {
 public:
  BatchCoder(const MatrixRef<T>& dictionary, const Rule& rule, std::span<const int> blocks = {});

  /// Forms the Gram matrix if coding this many signals pays for it. It changes no code. Call it
  /// before the coder is shared, since it writes.
  void prepare_gram(Index signals, const Job& job);

  /// Gets the codes of the signals from `first` on: in order and one call at a time, on any thread.
  using Sink = std::function<void(Index first, const Codes<T>& codes)>;

  /// Returns false if a value is not finite.
  bool code_in_order(const Batch<T>& signals, const Job& job, const Sink& sink) const;

  /// No codes yet, but the memory for those of the signals, where their sizes are known.
  [[nodiscard]] Codes<T> reserve_codes(const Batch<T>& signals) const;

  /// Empty if a value is not finite.
  [[nodiscard]] std::optional<Codes<T>> try_code(const Batch<T>& signals, const Job& job) const;

  /// For signals that are known to be finite. Calls `prepare_gram` too.
  [[nodiscard]] Codes<T> code(const Batch<T>& signals, const Job& job);

  [[nodiscard]] const PreparedDictionary<T>& atoms() const { return atoms_; }

  /// Keeps an atom, or a block of the layout, out of the codes. Only the latest can be let back in.
  void set_hidden(Index block, bool hidden);

  /// For callers with a loop and threads of their own: one for each thread.
  [[nodiscard]] std::unique_ptr<Pursuit<T>> pursuit() const { return rule_.pursuit(atoms_); }

 private:
  Rule rule_;
  PreparedDictionary<T> atoms_;
  std::vector<T> hidden_scales_;
};

}  // namespace atomsmith::coding
