#include "coding/greedy/nonnegative_omp.h"

#include "simd/product.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "coding/greedy/nonnegative_omp.cpp"
#include <hwy/foreach_target.h>

#include "coding/active_set-inl.h"

HWY_BEFORE_NAMESPACE();
namespace atomsmith::coding::HWY_NAMESPACE {

template <class T>
class NonnegativeOmp final : public ActiveSet<T> {
 public:
  NonnegativeOmp(const PreparedDictionary<T>& atoms, const StopRule& stop)
      : ActiveSet<T>(atoms, stop), targets_(atoms.count()) {}

 private:
  using ActiveSet<T>::stop;
  using ActiveSet<T>::size;
  using ActiveSet<T>::weights;

  const Normalisation<T>& normalisation_of(const PendingSignal<T>& signal) override {
    return this->normalisation_for(signal, own_normalisation_);
  }

  bool solve(const PendingSignal<T>& signal) override {
    const double bound = stop().residual * signal.gain;
    const double penalty = stop().penalty * signal.gain * signal.gain;
    const double enough = signal.energy * (1 + 8.0 * kEpsilon<T>)-bound * bound;
    const T noise = 8 * kEpsilon<T> * std::sqrt(signal.energy);
    double explained = 0;
    for (Index move = 0; move < this->move_limit(); ++move) {
      if (explained >= enough)
        return bound == 0 || this->largest_error(signal, this->energy_of_fit()) <= bound * bound;
      if (size() == stop().atoms) return bound == 0 || stop().counts_atoms;
      const T* const eligible = this->eligible();
      Largest<T> largest;
      this->combine(weights()).for_each([&](Index k, Vec<T> sum) HWY_ATTR {
        largest.add(hn::Mul(hn::Sub(load(signal.correlations + k), sum), load(eligible + k)));
      });
      if (largest.value() <= noise) break;
      if (!this->join(signal, largest.position(), 1)) continue;

      const double* best = least_squares(signal);
      const double drop = best[size() - 1] * largest.value();
      if (!(drop > 0 && drop >= penalty)) break;
      while (!move_towards(best)) best = least_squares(signal);
      explained = 0;
      for (Index t = 0; t < size(); ++t) explained += best[t] * targets_[t];
    }
    return bound == 0 || penalty > 0;
  }

  const double* least_squares(const PendingSignal<T>& signal) {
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
  Normalisation<T> own_normalisation_;
};

template <class T>
Pursuit<T>* new_nonnegative_omp(const PreparedDictionary<T>& atoms, const StopRule& stop) {
  return new NonnegativeOmp<T>(atoms, stop);
}

}  // namespace atomsmith::coding::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace atomsmith::coding {

template <class T>
std::unique_ptr<Pursuit<T>> make_nonnegative_omp(const PreparedDictionary<T>& atoms,
                                                 const StopRule& stop) {
  HWY_EXPORT_T(Table, new_nonnegative_omp<T>);
  return std::unique_ptr<Pursuit<T>>(HWY_DYNAMIC_DISPATCH_T(Table)(atoms, stop));
}

template std::unique_ptr<Pursuit<float>> make_nonnegative_omp(const PreparedDictionary<float>&,
                                                              const StopRule&);
template std::unique_ptr<Pursuit<double>> make_nonnegative_omp(const PreparedDictionary<double>&,
                                                               const StopRule&);

}  // namespace atomsmith::coding
#endif
