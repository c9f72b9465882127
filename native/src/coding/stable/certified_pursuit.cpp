#include "coding/stable/certified_pursuit.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <utility>

#include "coding/codes.h"
#include "coding/stable/solvers.h"
#include "simd/eigen.h"

namespace atomsmith::coding {
namespace {

using Values = StableFit::Values;

/// What rounding the weights to the caller's type may add to a residual or an objective.
constexpr double kSlack = 1e-3;

template <class T>
class CertifiedPursuit final : public Pursuit<T> {
 public:
  CertifiedPursuit(std::unique_ptr<Pursuit<T>> fast, const PreparedDictionary<T>& atoms,
                   const StopRule& stop, std::optional<Selection> selection)
      : fast_(std::move(fast)), atoms_(atoms), stop_(stop), selection_(selection) {
    fast_->poll = [this] { this->poll(); };
  }

  bool code(const Batch<T>& signals, Codes<T>& codes) override {
    const Index first = codes.count();
    if (!fast_->code(signals, codes)) return false;
    if (codes.unmet.empty() || codes.unmet.back() < first) return true;

    // The atoms may have changed since the last call.
    const auto scales = Vector<T>::Map(atoms_.normalisation.scale.data(), atoms_.count());
    scaled_ = simd::pad(scales.template cast<double>().asDiagonal() *
                        view(atoms_.transposed).template cast<double>());
    const Codes<T> fast = std::exchange(codes, {.atoms = codes.atoms});
    for (int n = 0; n < fast.count(); ++n) {
      bool met = !std::ranges::binary_search(fast.unmet, n);
      std::vector<std::pair<int, T>> entries;
      for_each_entry(fast, n, [&](int atom, T weight) { entries.emplace_back(atom, weight); });
      if (!met && n >= first) met = recode(signals.slice(n - first, 1), entries);
      for (const auto& [atom, weight] : entries) {
        codes.indices.push_back(atom);
        codes.values.push_back(weight);
      }
      codes.indptr.push_back(static_cast<std::int32_t>(codes.values.size()));
      if (!met) codes.unmet.push_back(n);
    }
    return true;
  }

 private:
  /// Replaces the entries of a code, and returns whether it now meets the stop rule.
  bool recode(const Batch<T>& signal, std::vector<std::pair<int, T>>& entries) {
    const Eigen::ArrayX<bool> observed = !signal.matrix().col(0).array().isNaN();
    Values x = observed.select(signal.matrix().col(0).template cast<double>(), 0);
    // In units of a power of two, which keeps squares in range and changes no digit.
    const double unit = std::ldexp(1, std::ilogb(x.cwiseAbs().maxCoeff()));
    x /= unit;
    StopRule stop = stop_;
    stop.residual /= unit;
    stop.l1 /= unit;
    // Rounding the weights leaves about this much, so a search for less would be in vain.
    const double rounding = std::numeric_limits<T>::epsilon() * x.norm();
    if (stop.residual > 0) stop.residual = std::max(stop.residual, rounding);

    simd::Padded<double> masked;
    if (signal.masked)
      masked = simd::pad(view(scaled_) * observed.template cast<double>().matrix().asDiagonal());
    const simd::Padded<double>& transposed = signal.masked ? masked : scaled_;
    StableFit fit(transposed, x, stop.l2, [this](double operations) { this->spend(operations); });
    if (!selection_ && !stop.counts_atoms && stop.residual == 0) {
      for (const auto [atom, weight] : entries) {
        fit.join({atom, std::copysign(1.0, weight), weight / unit / scale_of(atom)});
      }
    }
    const bool solved =
        selection_ ? solve_greedy(fit, stop, *selection_, atoms_.layout) : solve_lasso(fit, stop);

    entries.clear();
    Values residual = x;
    double penalty = 0;
    for (const auto& [position, sign, weight] : fit.terms()) {
      penalty += stop.l1 * std::abs(weight);
      const double factor = unit * scale_of(position);
      const auto rounded = static_cast<T>(weight * factor);
      if (rounded == 0 || !std::isfinite(rounded)) continue;
      entries.emplace_back(atoms_.layout.atom_at[position], rounded);
      residual -= rounded / factor * view(transposed).row(position).transpose();
    }
    std::ranges::sort(entries);
    const double exact = fit.residual().norm();
    if (exact <= stop.residual) return residual.norm() <= (1 + kSlack) * stop_.residual / unit;
    const double lost = residual.squaredNorm() - exact * exact;
    return solved && lost <= kSlack * (exact * exact + 2 * penalty) + rounding * rounding;
  }

  [[nodiscard]] double scale_of(int position) const { return atoms_.normalisation.scale[position]; }

  std::unique_ptr<Pursuit<T>> fast_;
  const PreparedDictionary<T>& atoms_;
  StopRule stop_;
  std::optional<Selection> selection_;
  simd::Padded<double> scaled_;  ///< Dᵀ, with the atoms as the pursuit sees them.
};

}  // namespace

template <class T>
std::unique_ptr<Pursuit<T>> certified(std::unique_ptr<Pursuit<T>> fast,
                                      const PreparedDictionary<T>& atoms, const StopRule& stop,
                                      std::optional<Selection> selection) {
  return std::make_unique<CertifiedPursuit<T>>(std::move(fast), atoms, stop, selection);
}

template std::unique_ptr<Pursuit<float>> certified(std::unique_ptr<Pursuit<float>>,
                                                   const PreparedDictionary<float>&,
                                                   const StopRule&, std::optional<Selection>);
template std::unique_ptr<Pursuit<double>> certified(std::unique_ptr<Pursuit<double>>,
                                                    const PreparedDictionary<double>&,
                                                    const StopRule&, std::optional<Selection>);

}  // namespace atomsmith::coding
