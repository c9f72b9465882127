#include <algorithm>
#include <cmath>
#include <utility>

#include "coding/stable/solvers.h"

namespace atomsmith::coding {
namespace {

using Values = StableFit::Values;

constexpr int kBisections = 36;

/// By what share of λ a correlation off the support may exceed it.
constexpr double kTolerance = 1e-9;

/// Of the largest correlation with the signal. Below it, correlations are mere rounding.
constexpr double kRounding = 1e-14;

class Descent {
 public:
  Descent(StableFit& fit, const StopRule& stop)
      : fit_(fit), stop_(stop), largest_(strongest().second) {}

  bool solve() {
    const double last = std::max(stop_.l1, kRounding * largest_);
    if (!stop_.counts_atoms && stop_.residual == 0) return descend_to(last);
    double above = largest_;
    double below = largest_;
    for (bool optimal = true; !has_stopped(); optimal = descend_to(below)) {
      if (below <= last) return optimal && (stop_.l1 > 0 || stop_.residual == 0);
      above = std::exchange(below, std::max(below / 2, last));
    }
    for (int step = 0; step < kBisections; ++step) {
      const double middle = (above + below) / 2;
      descend_to(middle);
      (has_stopped() ? below : above) = middle;
    }
    bool optimal = descend_to(below);
    // The atom that came last keeps a trace of weight until λ is clear of the tolerance.
    for (double margin = kTolerance; fit_.size() > stop_.atoms; margin *= 4) {
      optimal = descend_to(above * (1 + margin));
    }
    return optimal;
  }

 private:
  [[nodiscard]] bool has_stopped() const {
    return fit_.size() > stop_.atoms || fit_.residual().norm() < stop_.residual;
  }

  /// The atom off the support with the largest correlation of an allowed sign, and its size.
  [[nodiscard]] std::pair<StableFit::Term, double> strongest() const {
    const Values correlations = fit_.correlate(fit_.transposed(), fit_.residual());
    int atom = 0;
    const double size =
        stop_.nonnegative ? correlations.maxCoeff(&atom) : correlations.cwiseAbs().maxCoeff(&atom);
    return {{atom, std::copysign(1.0, correlations[atom])}, std::max(size, 0.0)};
  }

  bool descend_to(double lambda) {
    // Exact arithmetic never comes back to a support. This only ends a cycle of roundings.
    for (Index moves = 16 * fit_.transposed().rows() + 64; moves > 0; --moves) {
      fit_.refit(lambda);
      const auto [term, size] = strongest();
      if (size <= lambda * (1 + kTolerance) + kRounding * largest_) return true;
      if (!fit_.join(term) && !fit_.exchange(term)) break;
    }
    fit_.refit(lambda);
    return false;
  }

  StableFit& fit_;
  const StopRule& stop_;
  double largest_;  ///< The λ at which the path starts.
};

}  // namespace

bool solve_lasso(StableFit& fit, const StopRule& stop) { return Descent(fit, stop).solve(); }

}  // namespace atomsmith::coding
