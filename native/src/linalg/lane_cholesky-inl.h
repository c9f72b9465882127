// Many small Cholesky factorisations at once, one in each lane. Compiled once for each target.
#if defined(ATOMSMITH_LANE_CHOLESKY_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef ATOMSMITH_LANE_CHOLESKY_INL_H
#undef ATOMSMITH_LANE_CHOLESKY_INL_H
#else
#define ATOMSMITH_LANE_CHOLESKY_INL_H
#endif

#include "simd/vectors-inl.h"

HWY_BEFORE_NAMESPACE();
namespace atomsmith::linalg::HWY_NAMESPACE {

using namespace simd::HWY_NAMESPACE;

constexpr Index triangle(Index rows) { return rows * (rows + 1) / 2; }

/// L⁻¹ for the Gram matrix LLᵀ of a growing set of unit atoms. Row s holds the weights that turn
/// atoms 0 … s into the s-th vector of an orthonormal basis, so nothing is ever back-substituted.
template <class T>
class LaneCholesky {
 public:
  /// Row s, as s + 1 vectors.
  [[nodiscard]] T* row(Index s) { return inverse_.data() + triangle(s) * kLanes<T>; }

  /// Makes row s from the new atom's products with atoms 0 … s − 1, which it overwrites. Lanes that
  /// are not `wanted`, or whose atom adds nothing to the span, get a row of zeros.
  HWY_INLINE void append(Index s, T* products, Lanemask<T> wanted) {
    constexpr Index kL = kLanes<T>;
    if (std::ssize(inverse_) < triangle(s + 1) * kL) inverse_.resize(triangle(2 * s + 4) * kL);

    auto pivot = splat<T>(1);  // The squared distance of the atom from the span.
    for (Index i = s - 1; i >= 0; --i) {
      const T* weights = row(i);
      auto along = splat<T>(0);
      for (Index t = 0; t <= i; ++t) {
        along = hn::MulAdd(load(weights + t * kL), load(products + t * kL), along);
      }
      store(along, products + i * kL);
      pivot = hn::NegMulAdd(along, along, pivot);
    }

    T* const added = row(s);
    auto magnitude = splat<T>(1);  // Rounding errors in `pivot` grow with this.
    for (Index t = 0; t < s; ++t) {
      auto weight = splat<T>(0);
      for (Index i = t; i < s; ++i) {
        weight = hn::NegMulAdd(load(row(i) + t * kL), load(products + i * kL), weight);
      }
      store(weight, added + t * kL);
      magnitude = hn::MulAdd(weight, weight, magnitude);
    }
    store(splat<T>(1), added + s * kL);

    const auto noise = hn::Mul(magnitude, splat(16 * kEpsilon<T>));
    const auto independent = hn::And(wanted, hn::Gt(pivot, noise));
    const auto factor = hn::Div(splat<T>(1), hn::Sqrt(pivot));
    for (Index t = 0; t <= s; ++t) {
      store(hn::IfThenElseZero(independent, hn::Mul(load(added + t * kL), factor)), added + t * kL);
    }
  }

 private:
  Buffer<T> inverse_;
};

}  // namespace atomsmith::linalg::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
