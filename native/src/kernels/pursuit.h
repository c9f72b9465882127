#pragma once

#include <memory>

#include "atomsmith/codes.h"
#include "kernels/atoms.h"
#include "kernels/batch.h"

namespace atomsmith::kernels {

/// A code ends at the first limit that it meets.
struct Limits {
  Index atoms = 0;
  Index steps = 0;      ///< The atoms or blocks that are picked.
  double residual = 0;  ///< A norm.
  double penalty = 0;   ///< The least gain in squared error that is worth a step.
  double l1 = 0;
  double l2 = 0;
  bool nonnegative = false;
};

/// Codes signals on one thread, and keeps its scratch memory between calls. It reads its atoms
/// afresh at each call, so their values may change. A code does not depend on the other signals.
template <class T>
class Pursuit {
 public:
  virtual ~Pursuit() = default;

  /// Appends a code for each signal. Returns false if a value is not finite.
  [[nodiscard]] virtual bool code(const Batch<T>& signals, Codes<T>& codes) = 0;
};

/// What a greedy pursuit picks at each step.
enum class Pick : std::uint8_t { kCorrelation, kErrorDrop, kBlock };

/// OMP, ORMP and block OMP.
template <class T>
std::unique_ptr<Pursuit<T>> make_greedy(const Atoms<T>& atoms, const Limits& limits, Pick pick);

/// The lasso and the elastic net.
template <class T>
std::unique_ptr<Pursuit<T>> make_lasso(const Atoms<T>& atoms, const Limits& limits);

template <class T>
std::unique_ptr<Pursuit<T>> make_nonnegative_omp(const Atoms<T>& atoms, const Limits& limits);

}  // namespace atomsmith::kernels
