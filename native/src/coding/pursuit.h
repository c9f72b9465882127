#pragma once

#include <functional>
#include <memory>

#include "atomsmith/codes.h"
#include "coding/batch.h"
#include "coding/prepared_dictionary.h"

namespace atomsmith::coding {

/// A code ends at the first of these that it meets.
struct StopRule {
  Index atoms = 0;      ///< The sparsity S.
  Index steps = 0;      ///< The atoms or blocks that are selected.
  double residual = 0;  ///< A bound on ‖x − Dw‖.
  double penalty = 0;   ///< The least gain in squared error that is worth a step.
  double l1 = 0;        ///< The lasso's weight of ‖w‖₁.
  double l2 = 0;        ///< Its weight of ½‖w‖².
  bool nonnegative = false;
  bool counts_atoms = false;  ///< Whether the caller set `atoms` or `steps`.
};

/// Codes signals on one thread, and keeps its scratch memory between calls. It reads its atoms
/// afresh at each call, so their values may change. A code does not depend on the other signals.
template <class T>
class Pursuit {
 public:
  virtual ~Pursuit() = default;

  /// Appends a code for each signal. Returns false if a value is not finite. A signal whose answer
  /// it cannot vouch for goes into `codes.unmet`.
  [[nodiscard]] virtual bool code(const Batch<T>& signals, Codes<T>& codes) = 0;

  /// Called every few milliseconds of long work. It may throw, to cancel.
  std::function<void()> poll = [] {};

 protected:
  void spend(double operations) {
    constexpr double kBetweenPolls = 1e7;
    if ((spent_ += operations) < kBetweenPolls) return;
    spent_ = 0;
    poll();
  }

 private:
  double spent_ = 0;
};

}  // namespace atomsmith::coding
