// How the greedy pursuits update their correlations and pick. Compiled once for each target.
#if defined(ATOMSMITH_PICK_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef ATOMSMITH_PICK_INL_H
#undef ATOMSMITH_PICK_INL_H
#else
#define ATOMSMITH_PICK_INL_H
#endif

#include "kernels/atoms-inl.h"

HWY_BEFORE_NAMESPACE();
namespace atomsmith::kernels::HWY_NAMESPACE {

/// Ends the searches of a whole group in one knock-out, which leaves search i's winner in lane i.
/// Reducing each search's vector by itself would be a chain as long as the search.
template <class T>
class Knockout {
 public:
  HWY_INLINE void enter(Index search, const Largest<T>& largest) {
    largest.save(&best_[search * kL], &where_[search * kL]);
  }

  HWY_INLINE void decide(Index searches, std::int32_t* winners) {
    const Tag<T> d;
    for (Index width = kL; width > 1; width /= 2) {
      searches = (searches + 1) / 2;
      for (Index i = 0; i < searches * kL; i += kL) {
        const auto even = [&](const T* values) HWY_ATTR {
          return hn::ConcatEven(d, load(values + 2 * i + kL), load(values + 2 * i));
        };
        const auto odd = [&](const T* values) HWY_ATTR {
          return hn::ConcatOdd(d, load(values + 2 * i + kL), load(values + 2 * i));
        };
        const auto a = even(best_), b = odd(best_), at_a = even(where_), at_b = odd(where_);
        const auto tied = hn::IfThenElse(hn::Eq(a, b), hn::Min(at_a, at_b), at_a);
        store(hn::IfThenElse(hn::Gt(b, a), at_b, tied), where_ + i);
        store(hn::Max(a, b), best_ + i);
      }
    }
    for (Index lane = 0; lane < kL; ++lane) winners[lane] = static_cast<std::int32_t>(where_[lane]);
  }

 private:
  static constexpr Index kL = kLanes<T>;
  alignas(kLineBytes) T best_[kL * kL] = {};
  alignas(kLineBytes) T where_[kL * kL] = {};
};

/// Scales the correlations c by the metric, and seeks the atom with the largest |c|.
template <class T>
HWY_INLINE Largest<T> pick_first(T* c, const T* scale, Index atoms) {
  Largest<T> largest;
  for (Index k = 0; k < atoms; k += kLanes<T>) {
    const auto scaled = hn::Mul(load(c + k), load(scale + k));
    store(scaled, c + k);
    largest.add(hn::Abs(scaled));
  }
  return largest;
}

/// OMP: the atom with the largest |c − explained|. It leaves c alone, so that nothing is written.
template <class T, Index kStep>
HWY_INLINE Largest<T> pick_by_correlation(const T* c, const Combination<T, kStep>& explained) {
  Largest<T> largest;
  explained.for_each([&](Index k, Vec<T> sum)
                         HWY_ATTR { largest.add(hn::Abs(hn::Sub(load(c + k), sum))); });
  return largest;
}

/// ORMP: `along` is Dᵀq for the newest basis vector q, and the signal has `amount` of q. `outside`
/// is each atom's squared distance from the span, so taking it lowers the error by c² / outside.
template <class T, Index kStep>
HWY_INLINE Largest<T> pick_by_error_drop(T* c, T* outside, const Combination<T, kStep>& along,
                                         T amount) {
  const auto noise = splat(64 * kEpsilon<T> * static_cast<T>(along.terms));
  const auto amounts = splat(amount);
  Largest<T> largest;
  along.for_each([&](Index k, Vec<T> sum) HWY_ATTR {
    const auto left = hn::NegMulAdd(sum, amounts, load(c + k));
    const auto distance = hn::NegMulAdd(sum, sum, load(outside + k));
    store(left, c + k);
    store(distance, outside + k);
    largest.add(
        hn::IfThenElseZero(hn::Gt(distance, noise), hn::Div(hn::Mul(left, left), distance)));
  });
  return largest;
}

/// Block OMP: the block whose span holds the most of the residual.
template <class T>
HWY_INLINE Largest<T> pick_block(const T* c, const Layout& layout, const Padded<T>& whitening) {
  const Index* const starts = layout.layer_start.data();
  Largest<T> largest;
  for (Index b = 0; b < layout.blocks(); b += kLanes<T>) {
    const T* weights = whitening.col(0) + b;
    auto energy = splat<T>(0);
    for (Index i = 0, size = layout.block_size[b]; i < size; ++i) {
      auto along = splat<T>(0);
      for (Index t = 0; t <= i; ++t, weights += whitening.stride()) {
        along = hn::MulAdd(load(weights), load(c + starts[t] + b), along);
      }
      energy = hn::MulAdd(along, along, energy);
    }
    largest.add(energy);
  }
  return largest;
}

}  // namespace atomsmith::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
