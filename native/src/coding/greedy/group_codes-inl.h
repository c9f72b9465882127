// From a group's slots to sorted sparse codes. Compiled once for each target.
#if defined(ATOMSMITH_GROUP_CODES_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef ATOMSMITH_GROUP_CODES_INL_H
#undef ATOMSMITH_GROUP_CODES_INL_H
#else
#define ATOMSMITH_GROUP_CODES_INL_H
#endif

#include "coding/tiled_pursuit-inl.h"

HWY_BEFORE_NAMESPACE();
namespace atomsmith::coding::HWY_NAMESPACE {

/// What a group of signals chose. `atoms` and `weights` have an entry for each slot and lane, and a
/// slot whose weight is zero is unused.
template <class T>
struct Choices {
  std::span<const PendingSignal<T>> signals;
  const Normalisation<T>* const* normalisations;  ///< For each lane.
  const Index* slots_used;  ///< For each lane, a bound that spares a look at the rest.
  Index slots;
  const int* atoms;  ///< As positions in the layout.
  const T* weights;  ///< Of the scaled atoms, with the signal's gain.
};

template <class T>
class GroupCodes {
 public:
  HWY_NOINLINE HWY_FLATTEN void append(const Choices<T> choices, const BlockLayout& layout,
                                       Codes<T>& codes) {
    const Index total = rank(choices, layout);

    // Unused slots all land just past their code, on a spare entry.
    std::int32_t end = codes.indptr.back();
    codes.indices.resize(end + total + 1);
    codes.values.resize(end + total + 1);
    for (Index lane = 0; lane < std::ssize(choices.signals); ++lane) {
      const PendingSignal<T>& signal = choices.signals[lane];
      const T* const scale = choices.normalisations[lane]->scale.data();
      const T shrink = 1 / signal.gain;
      std::int32_t* const indices = codes.indices.data() + end;
      T* const values = codes.values.data() + end;
      const Index used = std::min(choices.slots_used[lane], choices.slots) * kL;
      for (Index at = lane; at < used; at += kL) {
        const Int place = place_[at];
        indices[place] = static_cast<std::int32_t>(number_[at]);
        values[place] = choices.weights[at] * scale[choices.atoms[at]] * shrink;
      }
      skip_to(signal.number, codes);
      codes.indptr.push_back(end += static_cast<std::int32_t>(size_[lane]));
    }
    codes.indices.pop_back();
    codes.values.pop_back();
  }

 private:
  static constexpr Index kL = kLanes<T>;
  using Whole = hn::RebindToSigned<Tag<T>>;
  using Int = hn::TFromD<Whole>;

  /// Counting each atom's smaller neighbours sorts the codes without a branch. Returns their size.
  HWY_INLINE Index rank(const Choices<T>& choices, const BlockLayout& layout) {
    const Whole whole;
    const Index entries = choices.slots * kL;
    number_.assign(choices.atoms, choices.atoms + entries);
    place_.resize(entries);
    Int* const numbers = number_.data();
    if (layout.layers() > 1) {
      for (Int& number : number_) number = layout.atom_at[number];
    }
    auto size = hn::Zero(whole);
    for (Index at = 0; at < entries; at += kL) {
      const auto used = hn::RebindMask(whole, hn::Ne(load(choices.weights + at), splat<T>(0)));
      store(hn::IfThenElse(used, load(numbers + at), splat<Int>(kMaxAtoms)), numbers + at);
      size = hn::MaskedAddOr(size, used, size, splat<Int>(1));
    }
    for (Index at = 0; at < entries; at += kL) {
      auto smaller = hn::Zero(whole);
      for (Index other = 0; other < entries; other += kL) {
        const auto is_smaller = hn::Lt(load(numbers + other), load(numbers + at));
        smaller = hn::MaskedAddOr(smaller, is_smaller, smaller, splat<Int>(1));
      }
      store(smaller, &place_[at]);
    }
    store(size, size_);
    return static_cast<Index>(hn::ReduceSum(whole, size));
  }

  Buffer<Int> number_;  ///< The caller's number for each slot's atom.
  Buffer<Int> place_;   ///< Its place in the code.
  Int size_[kL] = {};
};

}  // namespace atomsmith::coding::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
