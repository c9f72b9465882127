// Non-negative OMP: the atom of the largest positive correlation joins, and the weights are
// refitted by non-negative least squares, in the manner of Lawson and Hanson.

#include "kernels/product.h"
#include "kernels/pursuit.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernels/nonnegative_omp.cpp"
#include <hwy/foreach_target.h>

#include "kernels/active_set-inl.h"

HWY_BEFORE_NAMESPACE();
namespace atomsmith::kernels::HWY_NAMESPACE {

template <class T>
class NonnegativeOmp final : public ActiveSet<T> {
 public:
  NonnegativeOmp(const Atoms<T>& atoms, const Limits& limits)
      : ActiveSet<T>(atoms, limits), targets_(atoms.count()) {}

 private:
  using ActiveSet<T>::limits;
  using ActiveSet<T>::size;
  using ActiveSet<T>::weights;

  const Metric<T>& metric_of(const Pending<T>& signal) override {
    return this->metric_for(signal, own_metric_);
  }

  void solve(const Pending<T>& signal) override {
    const double bound = limits().residual * signal.gain;
    const double penalty = limits().penalty * signal.gain * signal.gain;
    const double enough = signal.energy * (1 + 8.0 * kEpsilon<T>)-bound * bound;
    const T noise = 8 * kEpsilon<T> * std::sqrt(signal.energy);
    double explained = 0;
    for (Index move = 0; move < this->move_limit(); ++move) {
      if (size() == limits().atoms || explained >= enough) return;
      const T* const eligible = this->eligible();
      Largest<T> largest;
      this->combine(weights()).for_each([&](Index k, Vec<T> sum) HWY_ATTR {
        largest.add(hn::Mul(hn::Sub(load(signal.correlations + k), sum), load(eligible + k)));
      });
      if (largest.value() <= noise) return;
      if (!this->join(signal, largest.position(), 1)) continue;

      const double* best = least_squares(signal);
      const double drop = best[size() - 1] * largest.value();
      if (!(drop > 0 && drop >= penalty)) return;
      while (!move_towards(best)) best = least_squares(signal);
      explained = 0;
      for (Index t = 0; t < size(); ++t) explained += best[t] * targets_[t];
    }
  }

  const double* least_squares(const Pending<T>& signal) {
    for (Index t = 0; t < size(); ++t) targets_[t] = signal.correlations[this->support()[t]];
    return this->inverse().solve(targets_.data());
  }

  /// Goes as far as the weights stay positive. Returns false if an atom had to leave on the way.
  bool move_towards(const double* best) {
    double share = 1;
    Index blocking = -1;
    for (Index t = 0; t < size(); ++t) {
      if (best[t] >= 0) continue;
      const double reach = std::max(weights()[t], T{0}) / (std::max(weights()[t], T{0}) - best[t]);
      if (reach <= share) std::tie(share, blocking) = std::pair(reach, t);
    }
    for (Index t = 0; t < size(); ++t) {
      weights()[t] = static_cast<T>(weights()[t] + share * (best[t] - weights()[t]));
    }
    if (blocking >= 0) this->leave(blocking);
    return blocking < 0;
  }

  std::vector<T> targets_;
  Metric<T> own_metric_;
};

template <class T>
Pursuit<T>* new_nonnegative_omp(const Atoms<T>& atoms, const Limits& limits) {
  return new NonnegativeOmp<T>(atoms, limits);
}

}  // namespace atomsmith::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace atomsmith::kernels {

template <class T>
std::unique_ptr<Pursuit<T>> make_nonnegative_omp(const Atoms<T>& atoms, const Limits& limits) {
  HWY_EXPORT_T(Table, new_nonnegative_omp<T>);
  return std::unique_ptr<Pursuit<T>>(HWY_DYNAMIC_DISPATCH_T(Table)(atoms, limits));
}

template std::unique_ptr<Pursuit<float>> make_nonnegative_omp(const Atoms<float>&, const Limits&);
template std::unique_ptr<Pursuit<double>> make_nonnegative_omp(const Atoms<double>&, const Limits&);

}  // namespace atomsmith::kernels
#endif
