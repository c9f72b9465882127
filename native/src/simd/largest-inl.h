// The argmax of many scores. Compiled once for each target.
#if defined(ATOMSMITH_LARGEST_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef ATOMSMITH_LARGEST_INL_H
#undef ATOMSMITH_LARGEST_INL_H
#else
#define ATOMSMITH_LARGEST_INL_H
#endif

#include <bit>

#include "simd/vectors-inl.h"

HWY_BEFORE_NAMESPACE();
namespace atomsmith::simd::HWY_NAMESPACE {

/// The largest magnitude among some scores, and its position. The first wins a tie.
template <class T>
class Largest {
 public:
  HWY_INLINE Largest() : best_(splat<T>(0)), where_(hn::Zero(Whole())) {}

  /// Takes the next vector of scores, none negative.
  HWY_INLINE void add(Vec<T> scores) { keep(scores, hn::Set(Whole(), vectors_++)); }

  /// Takes the next few. Each vector's number replaces the last bits of its scores, which are mere
  /// rounding, so that a bare maximum also says where it came from.
  template <int kVectors>
  HWY_INLINE void add(const Vec<T> (&scores)[kVectors]) {
    // As many bits go however few the vectors are, or equal scores would no longer tie.
    static_assert(kVectors <= 8);
    const auto last = hn::Set(Whole(), 7);
    const auto kept =
        hn::BitCast(Tag<T>(), hn::AndNot(last, hn::Set(Whole(), hwy::LimitsMax<Int>())));
    Vec<T> keys[kVectors];
    HWY_UNROLL(8)
    for (int v = 0; v < kVectors; ++v) {
      keys[v] =
          hn::OrAnd(hn::BitCast(Tag<T>(), hn::Set(Whole(), kVectors - 1 - v)), scores[v], kept);
    }
    HWY_UNROLL(8)
    for (int v = kVectors - 1; v > 0; --v) keys[v / 2] = hn::Max(keys[v / 2], keys[v]);
    vectors_ += kVectors;
    keep(hn::And(keys[0], kept),
         hn::Sub(hn::Set(Whole(), vectors_ - 1), hn::And(hn::BitCast(Whole(), keys[0]), last)));
  }

  [[nodiscard]] HWY_INLINE T value() const { return hn::ReduceMax(Tag<T>(), best_); }

  [[nodiscard]] HWY_INLINE int position() const {
    Int where[kLanes<T>];
    hn::StoreU(where_, Whole(), where);
    // Written so that some lane is left even if a score is NaN.
    auto lanes =
        hn::BitsFromMask(Tag<T>(), hn::Not(hn::Lt(best_, hn::MaxOfLanes(Tag<T>(), best_))));
    int first = std::countr_zero(lanes);
    while ((lanes &= lanes - 1) != 0) {
      if (where[std::countr_zero(lanes)] < where[first]) first = std::countr_zero(lanes);
    }
    return static_cast<int>(where[first] * kLanes<T> + first);
  }

 private:
  using Whole = hn::RebindToSigned<Tag<T>>;
  using Int = hn::TFromD<Whole>;

  HWY_INLINE void keep(Vec<T> scores, hn::Vec<Whole> numbers) {
    where_ = hn::IfThenElse(hn::RebindMask(Whole(), hn::Gt(scores, best_)), numbers, where_);
    best_ = hn::Max(best_, scores);
  }

  Vec<T> best_;
  hn::Vec<Whole> where_;  ///< The number of the vector that held each lane's best.
  Int vectors_ = 0;
};

}  // namespace atomsmith::simd::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
