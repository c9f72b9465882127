#pragma once

#include <optional>
#include <vector>

#include "learning/engine/training.h"
#include "learning/updates/rls_step.h"

namespace atomsmith::learning {

/// The signals of a stream between two normalisations of the atoms.
inline constexpr Index kRlsStreamBatch = 256;

struct RlsOptions {
  std::optional<double> forgetting;
  Schedule schedule;
  std::optional<int> schedule_signals;
  bool literal;

  explicit RlsOptions(const LearnOptions& options)
      : forgetting(options.forgetting),
        schedule(options.schedule),
        schedule_signals(options.schedule_signals),
        literal(options.literal) {}
};

/// What RLS carries from one batch of a stream to the next. An epoch starts afresh.
template <class T>
struct RlsState {
  Matrix<T> inverse;

  void describe(auto&& field) { field("inverse", inverse, "C, or empty for a fresh start."); }
  void check(const Plan& plan) const {
    check_stored(is_empty_or(inverse, plan.atoms, plan.atoms), "RLS matrix");
  }
};

/// Recursive least squares with the forgetting factor λ. It keeps D the minimiser of Σₙ λᴺ⁻ⁿ‖xₙ −
/// Dwₙ‖², plus a fading penalty on leaving its start, and C = (λᴺ·C₀⁻¹ + Σₙ λᴺ⁻ⁿwₙwₙᵀ)⁻¹. Each
/// signal x is coded with the present D, as w, and then:
///
///   r = x − Dw,   u = C·w/λ,   α = 1/(1 + wᵀu),   D ← D + α·r·uᵀ,   C ← C/λ − α·u·uᵀ
///
/// Unless the options ask for the `literal` listing, C₀ is I over the signals' energy, and C stops
/// growing by 1/λ at four times that.
///
/// Cost: O(MK + K²) for each signal, beside its code, on one thread.
/// Sources: Skretting and Engan (2010), and lines 5 to 9 of Algorithm 4 in Eksioglu (2014).
template <class T>
class RecursiveLeastSquares {
 public:
  RecursiveLeastSquares(const Training<T>& training, const RlsOptions& options,
                        const RlsState<T>& start = {});

  /// Between calls the dictionary and its blocks may change. C is left alone then.
  void learn(const Batch<T>& signals, const Job& job);
  void learn(Chunks<T>& signals, Index first, Index end, const Job& job);

  /// Normalises the atoms, which would drift without bound, and returns the C that goes with them.
  [[nodiscard]] RlsState<T> normalise_and_save();

 private:
  /// λ for the next signal.
  [[nodiscard]] double forgetting() const;
  void reorder(const std::vector<int>& atom_at);

  const Training<T>& training_;
  const RlsOptions& options_;
  double seen_;
  RlsInverse<T> inverse_;
  std::vector<int> position_;  ///< Of each atom in C, which follows the coder's layout.
};

}  // namespace atomsmith::learning
