// Least squares on a support that atoms join and leave. Compiled once for each target.
#if defined(ATOMSMITH_INVERSE_GRAM_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef ATOMSMITH_INVERSE_GRAM_INL_H
#undef ATOMSMITH_INVERSE_GRAM_INL_H
#else
#define ATOMSMITH_INVERSE_GRAM_INL_H
#endif

#include <cmath>
#include <vector>

#include "simd/vectors-inl.h"

HWY_BEFORE_NAMESPACE();
namespace atomsmith::linalg::HWY_NAMESPACE {

using namespace simd::HWY_NAMESPACE;

/// The inverse of a Gram matrix that gains and loses atoms, by rank-one updates of its Schur
/// complement in O(S²). Their errors add up along a path, so it is held in double.
class InverseGram {
 public:
  [[nodiscard]] Index size() const { return size_; }
  void clear() { size_ = 0; }

  /// G⁻¹·values, valid until the next call.
  template <class T>
  HWY_INLINE const double* solve(const T* values) {
    for (Index i = 0; i < size_; i += kLanes<double>) {
      auto sum = splat(0.0);
      for (Index j = 0; j < size_; ++j) {
        sum = hn::MulAdd(load(inverse_.col(j) + i), splat<double>(values[j]), sum);
      }
      store(hn::IfThenElseZero(hn::FirstN(Tag<double>(), size_ - i), sum), &solution_[i]);
    }
    return solution_.data();
  }

  /// Adds an atom from its products with the others and itself. Refuses one that lies in their
  /// span, as far as values of type T can tell.
  template <class T>
  HWY_INLINE bool add(const T* products, double energy) {
    if (size_ == inverse_.cols()) grow();
    solve(products);
    double schur = energy;
    double magnitude = energy;
    for (Index i = 0; i < size_; ++i) {
      schur -= solution_[i] * products[i];
      magnitude += solution_[i] * solution_[i] * energies_[i];
    }
    constexpr double kNoise = 8 * kEpsilon<T> + 1e-10;  // Of the products, and of the updates.
    if (!(schur > kNoise * magnitude)) return false;
    for (Index i = 0; i <= size_; ++i) inverse_(size_, i) = inverse_(i, size_) = 0;
    energies_[size_] = energy;
    solution_[size_++] = -1;
    add_outer_product(1 / schur);
    return true;
  }

  /// The last atom takes the place of the one that goes.
  void remove(Index place) {
    std::copy_n(inverse_.col(place), size_, solution_.data());
    add_outer_product(-1 / solution_[place]);
    --size_;
    std::copy_n(inverse_.col(size_), size_ + 1, solution_.data());
    solution_[place] = solution_[size_];
    for (Index i = 0; i < size_; ++i) inverse_(i, place) = inverse_(place, i) = solution_[i];
    energies_[place] = energies_[size_];
  }

 private:
  HWY_INLINE void add_outer_product(double factor) {
    for (Index i = 0; i < size_; i += kLanes<double>) {
      const auto inside = hn::FirstN(Tag<double>(), size_ - i);
      const auto left = hn::IfThenElseZero(inside, hn::Mul(load(&solution_[i]), splat(factor)));
      for (Index j = 0; j < size_; ++j) {
        double* entries = inverse_.col(j) + i;
        store(hn::MulAdd(left, splat(solution_[j]), load(entries)), entries);
      }
    }
  }

  void grow() {
    const Index capacity = 2 * size_ + 24;
    Padded<double> larger(capacity, capacity);
    for (Index j = 0; j < size_; ++j) std::copy_n(inverse_.col(j), size_, larger.col(j));
    inverse_ = std::move(larger);
    solution_.resize(padded<double>(capacity));
    energies_.resize(capacity);
  }

  Index size_ = 0;
  Padded<double> inverse_;
  Buffer<double> solution_;
  std::vector<double> energies_;
};

}  // namespace atomsmith::linalg::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
