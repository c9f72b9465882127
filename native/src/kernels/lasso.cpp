// The lasso by homotopy. The minimiser is piecewise linear in the penalty λ, so the path is
// followed from the λ at which the code is empty, one joining or leaving atom at a time. Along it
// the support has correlations ±λ with the residual (less the ridge term), and every other atom a
// smaller one.

#include "kernels/product.h"
#include "kernels/pursuit.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernels/lasso.cpp"
#include <hwy/foreach_target.h>

#include "kernels/active_set-inl.h"

HWY_BEFORE_NAMESPACE();
namespace atomsmith::kernels::HWY_NAMESPACE {

template <class T>
class Lasso final : public ActiveSet<T> {
 public:
  Lasso(const Atoms<T>& atoms, const Limits& limits)
      : ActiveSet<T>(atoms, limits),
        left_(padded<T>(atoms.count())),
        slope_(left_.size()),
        direction_(atoms.count()) {}

 private:
  using ActiveSet<T>::atoms;
  using ActiveSet<T>::limits;
  using ActiveSet<T>::signs;
  using ActiveSet<T>::size;
  using ActiveSet<T>::weights;

  /// Something that ends a straight piece of the path, after λ has fallen by `fall`.
  struct Event {
    T fall;
    int which;
  };

  /// The penalty is on the whole atoms, whatever part of them a mask leaves.
  const Metric<T>& metric_of(const Pending<T>& /*signal*/) override { return atoms().metric; }

  void solve(const Pending<T>& signal) override {
    Event joining = first_event(signal);
    T level = joining.fall;
    // Below rounding errors, the path would only wander.
    const T goal = std::max(static_cast<T>(limits().l1 * signal.gain), 4 * kEpsilon<T> * level);
    if (level <= goal) return;
    const double bound = limits().residual * signal.gain;
    double excess = signal.energy * (1 + 8.0 * kEpsilon<T>)-bound * bound;
    this->join(signal, joining.which, std::copysign(T{1}, left_[joining.which]));

    T fall = 0;
    for (Index move = 0; move < this->move_limit(); ++move) {
      std::copy_n(this->inverse().solve(signs()), size(), direction_.data());
      joining = next_to_join(level, fall);
      const Event leaving = next_to_leave();
      fall = std::min({level - goal, joining.fall, leaving.fall});
      bool done = fall == level - goal;
      if (bound > 0) done = meets_bound(level, fall, excess) || done;
      for (Index t = 0; t < size(); ++t) weights()[t] += fall * direction_[t];
      level -= fall;

      if (done) break;
      if (leaving.fall <= joining.fall) {
        // The ridge term has kept its correlation from following the slope.
        const int atom = this->support()[leaving.which];
        left_[atom] = signs()[leaving.which] * level + fall * slope_[atom];
        this->leave(leaving.which);
      } else if (size() == limits().atoms) {
        break;
      } else {
        const T correlation = left_[joining.which] - fall * slope_[joining.which];
        this->join(signal, joining.which, std::copysign(T{1}, correlation));
      }
    }
    refine(signal, level);
  }

  Event first_event(const Pending<T>& signal) {
    Largest<T> largest;
    for (Index k = 0; k < atoms().count(); k += kLanes<T>) {
      const auto c = load(signal.correlations + k);
      store(c, &left_[k]);
      largest.add(limits().nonnegative ? c : hn::Abs(c));
    }
    return {largest.value(), largest.position()};
  }

  /// Moves the correlations on by the last fall, and finds the first to catch up with ±λ.
  HWY_NOINLINE Event next_to_join(T level, T last_fall) {
    T* const left = left_.data();
    T* const slope = slope_.data();
    const T* const eligible = this->eligible();
    const auto one = splat<T>(1);
    const auto levels = splat(level);
    const auto falls = splat(last_fall);
    const auto touching = splat(level * kEpsilon<T>);
    const auto may_be_negative = splat<T>(limits().nonnegative ? 0 : 1);
    Largest<T> soonest;
    this->combine(direction_.data()).for_each([&](Index k, Vec<T> new_slope) HWY_ATTR {
      const auto c = hn::NegMulAdd(falls, load(slope + k), load(left + k));
      store(c, left + k);
      store(new_slope, slope + k);
      // Speed over distance: the reciprocal of the fall, with nothing to divide by zero.
      const auto up = hn::Div(hn::Sub(one, new_slope), hn::Max(hn::Sub(levels, c), touching));
      const auto down = hn::Div(hn::Add(one, new_slope), hn::Max(hn::Add(levels, c), touching));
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
  bool meets_bound(T level, T& fall, double& excess) {
    double linear = 0;
    double quadratic = 0;
    for (Index t = 0; t < size(); ++t) {
      linear += direction_[t] * (level * signs()[t] + limits().l2 * weights()[t]);
      quadratic += direction_[t] * (signs()[t] - limits().l2 * direction_[t]);
    }
    const double after = excess - fall * (2 * linear - fall * quadratic);
    if (after <= 0) {
      const double root = std::sqrt(std::max(linear * linear - quadratic * excess, 0.0));
      fall = static_cast<T>(excess / (linear + root));
    }
    excess = after;
    return after <= 0;
  }

  /// One Newton step on the optimality conditions removes the errors gathered along the path.
  void refine(const Pending<T>& signal, T level) {
    T* const explained = left_.data();
    this->combine(weights()).for_each([&](Index k, Vec<T> sum)
                                          HWY_ATTR { store(sum, explained + k); });
    for (Index t = 0; t < size(); ++t) {
      const int atom = this->support()[t];
      direction_[t] = signal.correlations[atom] - explained[atom] - level * signs()[t] -
                      static_cast<T>(limits().l2) * weights()[t];
    }
    const double* correction = this->inverse().solve(direction_.data());
    for (Index t = 0; t < size(); ++t) weights()[t] += static_cast<T>(correction[t]);
  }

  Buffer<T> left_;   // Each atom's correlation with the residual.
  Buffer<T> slope_;  // How fast it falls with λ.
  std::vector<T> direction_;
};

template <class T>
Pursuit<T>* new_lasso(const Atoms<T>& atoms, const Limits& limits) {
  return new Lasso<T>(atoms, limits);
}

}  // namespace atomsmith::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace atomsmith::kernels {

template <class T>
std::unique_ptr<Pursuit<T>> make_lasso(const Atoms<T>& atoms, const Limits& limits) {
  HWY_EXPORT_T(Table, new_lasso<T>);
  return std::unique_ptr<Pursuit<T>>(HWY_DYNAMIC_DISPATCH_T(Table)(atoms, limits));
}

template std::unique_ptr<Pursuit<float>> make_lasso(const Atoms<float>&, const Limits&);
template std::unique_ptr<Pursuit<double>> make_lasso(const Atoms<double>&, const Limits&);

}  // namespace atomsmith::kernels
#endif
