#include "coding/lasso/homotopy.h"

#include "simd/product.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "coding/lasso/homotopy.cpp"
#include <hwy/foreach_target.h>

#include "coding/active_set-inl.h"

HWY_BEFORE_NAMESPACE();
namespace atomsmith::coding::HWY_NAMESPACE {

template <class T>
class Lasso final : public ActiveSet<T> {
 public:
  Lasso(const PreparedDictionary<T>& atoms, const StopRule& stop)
      : ActiveSet<T>(atoms, stop),
        correlations_(padded<T>(atoms.count())),
        slope_(correlations_.size()),
        direction_(atoms.count()) {}

 private:
  using ActiveSet<T>::atoms;
  using ActiveSet<T>::stop;
  using ActiveSet<T>::signs;
  using ActiveSet<T>::size;
  using ActiveSet<T>::weights;

  static constexpr T kTolerance = std::is_same_v<T, float> ? 4e-4 : 1e-6;

  /// Something that ends a straight piece of the path, after λ has fallen by `fall`.
  struct Event {
    T fall;
    int which;
  };

  /// The penalty is on the whole atoms, whatever part of them a mask leaves.
  const Normalisation<T>& normalisation_of(const PendingSignal<T>& /*signal*/) override {
    return atoms().normalisation;
  }

  bool solve(const PendingSignal<T>& signal) override {
    Event joining = first_event(signal);
    T lambda = joining.fall;
    // Below rounding errors, the path would only wander.
    const T final_lambda =
        std::max(static_cast<T>(stop().l1 * signal.gain), 4 * kEpsilon<T> * lambda);
    if (lambda <= final_lambda) return stop().l1 > 0 || stop().residual == 0;
    const double bound = stop().residual * signal.gain;
    double excess = signal.energy * (1 + 8.0 * kEpsilon<T>)-bound * bound;
    this->join(signal, joining.which, std::copysign(T{1}, correlations_[joining.which]));

    T fall = 0;
    bool reached_end = false;  // As against a count of atoms, or the bound.
    for (Index move = 0; move < this->move_limit(); ++move) {
      std::copy_n(this->inverse().solve(signs()), size(), direction_.data());
      joining = next_to_join(lambda, fall);
      const Event leaving = next_to_leave();
      fall = std::min({lambda - final_lambda, joining.fall, leaving.fall});
      bool done = fall == lambda - final_lambda;
      if (bound > 0) done = meets_bound(lambda, fall, excess) || done;
      reached_end = done && excess > 0;
      for (Index t = 0; t < size(); ++t) weights()[t] += fall * direction_[t];
      lambda -= fall;

      if (done) break;
      if (leaving.fall <= joining.fall) {
        // The ridge term has kept its correlation from following the slope.
        const int atom = this->support()[leaving.which];
        correlations_[atom] = signs()[leaving.which] * lambda + fall * slope_[atom];
        this->leave(leaving.which);
      } else if (size() == stop().atoms) {
        break;
      } else {
        const T correlation = correlations_[joining.which] - fall * slope_[joining.which];
        this->join(signal, joining.which, std::copysign(T{1}, correlation));
      }
    }
    if (!certify(signal, lambda)) return false;
    if (!reached_end && excess <= 0) {
      return this->largest_error(signal, energy_of_fit_) < 1.01 * bound * bound;
    }
    refine();
    // Rounding, or too many moves, may also have ended a path above the λ that was asked for.
    if (!reached_end) return stop().counts_atoms && size() == stop().atoms;
    return stop().l1 > 0 ? lambda <= (1 + kTolerance) * stop().l1 * signal.gain : bound == 0;
  }

  Event first_event(const PendingSignal<T>& signal) {
    Largest<T> largest;
    for (Index k = 0; k < atoms().count(); k += kLanes<T>) {
      const auto c = load(signal.correlations + k);
      store(c, &correlations_[k]);
      largest.add(stop().nonnegative ? c : hn::Abs(c));
    }
    return {largest.value(), largest.position()};
  }

  /// Moves the correlations on by the last fall, and finds the first to catch up with ±λ.
  HWY_NOINLINE Event next_to_join(T lambda, T last_fall) {
    T* const correlations = correlations_.data();
    T* const slope = slope_.data();
    const T* const eligible = this->eligible();
    const auto one = splat<T>(1);
    const auto lambdas = splat(lambda);
    const auto falls = splat(last_fall);
    const auto touching = splat(lambda * kEpsilon<T>);
    const auto may_be_negative = splat<T>(stop().nonnegative ? 0 : 1);
    Largest<T> soonest;
    this->combine(direction_.data()).for_each([&](Index k, Vec<T> new_slope) HWY_ATTR {
      const auto c = hn::NegMulAdd(falls, load(slope + k), load(correlations + k));
      store(c, correlations + k);
      store(new_slope, slope + k);
      // Speed over distance: the reciprocal of the fall, with nothing to divide by zero.
      const auto up = hn::Div(hn::Sub(one, new_slope), hn::Max(hn::Sub(lambdas, c), touching));
      const auto down = hn::Div(hn::Add(one, new_slope), hn::Max(hn::Add(lambdas, c), touching));
      soonest.add(hn::Mul(hn::Max(up, hn::Mul(down, may_be_negative)), load(eligible + k)));
    });
    return {1 / std::abs(soonest.value()), soonest.position()};
  }

  Event next_to_leave() {
    Event first{std::numeric_limits<T>::infinity(), 0};
    for (int t = 0; t < size(); ++t) {
      const T speed = -direction_[t] * signs()[t];
      const T distance = std::max(weights()[t] * signs()[t], T{0});
      if (speed * first.fall > distance) first = {distance / speed, t};
    }
    return first;
  }

  /// Lowers the squared error's `excess` over the bound, and shortens the fall if that reaches it.
  bool meets_bound(T lambda, T& fall, double& excess) {
    double linear = 0;
    double quadratic = 0;
    for (Index t = 0; t < size(); ++t) {
      linear += direction_[t] * (lambda * signs()[t] + stop().l2 * weights()[t]);
      quadratic += direction_[t] * (signs()[t] - stop().l2 * direction_[t]);
    }
    const double after = excess - fall * (2 * linear - fall * quadratic);
    if (after <= 0) {
      const double root = std::sqrt(std::max(linear * linear - quadratic * excess, 0.0));
      fall = static_cast<T>(excess / (linear + root));
    }
    excess = after;
    return after <= 0;
  }

  /// Checks the optimality conditions: dᵀr − l2·w = λ·sign(w) on the support, and |dᵀr| ≤ λ off it.
  /// If they hold to within τλ, rounding included, the objective is within 2τ of its minimum.
  bool certify(const PendingSignal<T>& signal, T lambda) {
    T* const correlations = correlations_.data();
    this->combine(weights()).for_each([&](Index k, Vec<T> explained) HWY_ATTR {
      store(hn::Sub(load(signal.correlations + k), explained), correlations + k);
    });
    const auto l2 = static_cast<T>(stop().l2);
    T violation = 0;
    T total = 0;
    energy_of_fit_ = 0;
    for (Index t = 0; t < size(); ++t) {
      const T weight = weights()[t];
      const int atom = this->support()[t];
      energy_of_fit_ += weight * (double{signal.correlations[atom]} - correlations[atom]);
      direction_[t] = correlations[atom] - lambda * signs()[t] - l2 * weight;
      violation = std::max({violation, std::abs(direction_[t]), -weight * signs()[t]});
      total += std::abs(weight);
    }
    violation = std::max(violation, strongest_off_support() - lambda);
    const T norm = atoms().largest_norm;
    const T rounding = kEpsilon<T> * norm * (std::sqrt(signal.energy) + norm * total);
    return violation + rounding <= kTolerance * lambda;
  }

  /// One Newton step on the conditions that `certify` measured removes the errors of the path.
  void refine() {
    T heaviest = 0;
    for (Index t = 0; t < size(); ++t) heaviest = std::max(heaviest, std::abs(weights()[t]));
    const double* correction = this->inverse().solve(direction_.data());
    const auto is_small = [&](double change) { return std::abs(change) <= 1e-3 * heaviest; };
    // A large step is itself the rounding of a nearly singular system.
    if (!std::all_of(correction, correction + size(), is_small)) return;
    for (Index t = 0; t < size(); ++t) weights()[t] += static_cast<T>(correction[t]);
  }

  T strongest_off_support() {
    for (Index t = 0; t < size(); ++t) correlations_[this->support()[t]] = 0;
    auto strongest = splat<T>(0);
    for (Index k = 0; k < atoms().count(); k += kLanes<T>) {
      const auto c = load(&correlations_[k]);
      strongest = hn::Max(strongest, stop().nonnegative ? c : hn::Abs(c));
    }
    return hn::ReduceMax(Tag<T>(), strongest);
  }

  Buffer<T> correlations_;  // Each atom's correlation with the residual.
  Buffer<T> slope_;         // How fast it falls with λ.
  std::vector<T> direction_;
  double energy_of_fit_ = 0;  // wᵀGw, as of the last `certify`.
};

template <class T>
Pursuit<T>* new_lasso(const PreparedDictionary<T>& atoms, const StopRule& stop) {
  return new Lasso<T>(atoms, stop);
}

}  // namespace atomsmith::coding::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace atomsmith::coding {

template <class T>
std::unique_ptr<Pursuit<T>> make_lasso(const PreparedDictionary<T>& atoms, const StopRule& stop) {
  HWY_EXPORT_T(Table, new_lasso<T>);
  return std::unique_ptr<Pursuit<T>>(HWY_DYNAMIC_DISPATCH_T(Table)(atoms, stop));
}

template std::unique_ptr<Pursuit<float>> make_lasso(const PreparedDictionary<float>&,
                                                    const StopRule&);
template std::unique_ptr<Pursuit<double>> make_lasso(const PreparedDictionary<double>&,
                                                     const StopRule&);

}  // namespace atomsmith::coding
#endif
