// OMP, ORMP and block OMP: one pursuit, in which an atom is a block of one.
//
// A group of signals advances in step, one signal in each vector lane. The long loops over the
// atoms run for one signal after another; the small triangular algebra between them, a chain of
// dependent operations that would leave the processor idle, runs for the whole group at once.
//
// A *slot* is a place in the support. A step fills one for each *layer* of the BlockLayout, of
// which OMP and ORMP have one.

#include "coding/greedy/omp.h"

#include <array>
#include <bit>
#include <new>

#include "simd/product.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "coding/greedy/omp.cpp"
#include <hwy/foreach_target.h>

#include "coding/greedy/group_codes-inl.h"
#include "coding/greedy/selection-inl.h"
#include "coding/tiled_pursuit-inl.h"

HWY_BEFORE_NAMESPACE();
namespace atomsmith::coding::HWY_NAMESPACE {

template <class T>
class Greedy final : public TiledPursuit<T> {
 public:
  Greedy(const PreparedDictionary<T>& atoms, const StopRule& stop, Selection selection)
      : TiledPursuit<T>(atoms, stop),
        layers_(atoms.layout.layers()),
        selection_(selection == Selection::kBlock && layers_ == 1 ? Selection::kCorrelation
                                                                  : selection) {
    if (selection == Selection::kErrorDrop) distances_.reset(atoms.count(), kL);
    // The Gram columns that a group reads at every step should stay in the second-level cache.
    constexpr Index kCacheValues = 640 * 1024 / sizeof(T);
    const Index depth = std::min<Index>(stop.steps * layers_, 32);
    group_size_ = std::bit_floor<std::size_t>(
        std::clamp<Index>(kCacheValues / (depth * atoms.count()), 1, kL));
  }

 private:
  static constexpr Index kL = kLanes<T>;
  using Lanes = std::uint32_t;  // A bit for each lane.
  template <class Value>
  using PerLane = std::array<Value, kL>;
  using TiledPursuit<T>::atoms;
  using TiledPursuit<T>::stop;

  void code_pending(std::span<const PendingSignal<T>> signals, Codes<T>& codes) override {
    for (std::size_t first = 0; first < signals.size(); first += group_size_) {
      group_ = signals.subspan(first, std::min(group_size_, signals.size() - first));
      start();
      for (Index step = 1; add_and_refit() && step < stop().steps; ++step) select_next();
      if (stop().residual > 0 && stop().penalty == 0) list_unmet(codes);
      codes_.append(
          {group_, normalisation_.data(), slots_used_.data(), slots_, atom_.data(), weight_.data()},
          atoms().layout, codes);
    }
  }

  /// Those that ended neither within the bound, nor at the caller's count of atoms.
  void list_unmet(Codes<T>& codes) const {
    const Lanes all = (Lanes{1} << group_.size()) - 1;
    Lanes unmet = all & ~within_bound_ & ~(stop().counts_atoms ? active_ : 0);
    for (; unmet != 0; unmet &= unmet - 1) {
      codes.unmet.push_back(static_cast<std::int32_t>(group_[std::countr_zero(unmet)].number));
    }
  }

  template <class Body>
  HWY_INLINE void for_each_active(const Body& body) const {
    for (Lanes lanes = active_; lanes != 0; lanes &= lanes - 1) body(std::countr_zero(lanes));
  }

  static HWY_INLINE Lanemask<T> mask_of(Lanes lanes) {
    const auto bytes = std::bit_cast<std::array<std::uint8_t, 8>>(std::uint64_t{lanes});
    return hn::LoadMaskBits(Tag<T>(), bytes.data());
  }

  /// Runs each signal's search, and puts what it selects in the next slot. The order turns round at
  /// each step, to begin with the signals whose columns are still in the cache.
  template <class Search>
  HWY_INLINE void search_each(const Search& search) {
    // With a plain counted loop, each search overlaps the long chain that ends the one before.
    PerLane<int> order;
    PerLane<int> selected;
    const int count = std::popcount(active_);
    const bool backwards = (slots_ / layers_) % 2 == 1;
    int listed = 0;
    for_each_active([&](int lane) { order[backwards ? count - ++listed : listed++] = lane; });
    for (int i = 0; i < count; ++i) selected[i] = search(order[i]).position();
    const auto place = placer();
    for (int i = 0; i < count; ++i) place(order[i], selected[i]);
  }

  /// A function that puts a lane's atom in the next slot, with what the algebra needs of it.
  HWY_INLINE auto placer() {
    return [gram = this->gram().col(0), end = slots_ * kL, group = group_.data(),
            atoms = atom_.data(), columns = column_.data(), correlations = correlation_.data(),
            products = products_.data()](int lane, int atom) {
      atoms[end + lane] = atom;
      correlations[end + lane] = group[lane].correlations[atom];
      const T* row = gram + atom;
      for (Index at = lane; at < end; at += kL) products[at] = row[columns[at].values];
    };
  }

  HWY_NOINLINE HWY_FLATTEN void start() {
    slots_ = scratch_columns_used_ = 0;
    active_ = (Lanes{1} << group_.size()) - 1;
    within_bound_ = 0;
    slots_used_.fill(kMaxAtoms);
    atoms_used_.fill(0);
    reserve(layers_);
    const auto enter = [&](int lane) HWY_ATTR {
      this->fetch_ahead();
      const PendingSignal<T>& signal = group_[lane];
      normalisation_[lane] = &this->normalisation_for(signal, own_normalisation_[lane]);
      const double bound = stop().residual * signal.gain;
      bound_[lane] = static_cast<T>(bound * bound);
      penalty_[lane] = static_cast<T>(stop().penalty * signal.gain * signal.gain);
      energy_[lane] = error_[lane] = signal.energy;
      if (selection_ == Selection::kErrorDrop)
        std::fill_n(distances_.col(lane), atoms().count(), T{1});
      return select_first(signal.correlations, scale(lane), atoms().count());
    };
    if (selection_ == Selection::kBlock) {
      for_each_active(enter);
      select_blocks();
    } else {
      search_each(enter);
    }
  }

  /// Adds the selected atoms or blocks, and refits. Returns whether any signal wants more.
  /// With G_II = LLᵀ and ℓ the new row of L⁻¹:   z = ℓᵀD_Iᵀr,   w ← w + z·ℓ,   ‖r‖² ← ‖r‖² − z².
  HWY_NOINLINE HWY_FLATTEN bool add_and_refit() {
    const Index first = slots_;
    std::fill_n(change_.data(), (first + layers_) * kL, T{0});
    auto drop = splat<T>(0);  // In the squared error.
    auto strongest = splat<T>(0);
    for (Index layer = 0; layer < layers_; ++layer, ++slots_) {
      const Lanes present = layers_ > 1 ? place_members(layer) : active_;
      if (selection_ == Selection::kCorrelation) correlate_with_residual();
      cholesky_.append(slots_, products_.data(), mask_of(present));

      // The residual is orthogonal to the atoms of earlier steps, so only this step's count.
      const T* basis = cholesky_.row(slots_);
      auto projection = splat<T>(0);
      for (Index t = first; t <= slots_; ++t) {
        projection = hn::MulAdd(load(basis + t * kL), load(&correlation_[t * kL]), projection);
      }
      for (Index t = 0; t <= slots_; ++t) {
        store(hn::MulAdd(load(basis + t * kL), projection, load(&change_[t * kL])),
              &change_[t * kL]);
      }
      store(projection, projection_.data());
      drop = hn::MulAdd(projection, projection, drop);
      strongest = hn::Max(strongest, hn::Abs(load(&correlation_[slots_ * kL])));
    }

    // A correlation the size of rounding errors is no reason to take an atom.
    const auto noise = hn::Mul(load(energy_.data()), splat(64 * kEpsilon<T> * kEpsilon<T>));
    const auto accepted =
        hn::And(hn::And(hn::Gt(drop, splat<T>(0)), hn::Ge(drop, load(penalty_.data()))),
                hn::Gt(hn::Mul(strongest, strongest), noise));
    for (Index t = 0; t < slots_; ++t) {
      const auto before = t < first ? load(&weight_[t * kL]) : splat<T>(0);
      store(hn::Add(before, hn::IfThenElseZero(accepted, load(&change_[t * kL]))),
            &weight_[t * kL]);
    }
    store(hn::Sub(load(error_.data()), drop), error_.data());
    Lanes retired = active_;
    active_ &= hn::BitsFromMask(Tag<T>(), accepted);
    if (stop().residual > 0) retire_within_bound();
    for (retired ^= active_; retired != 0; retired &= retired - 1)
      slots_used_[std::countr_zero(retired)] = slots_;
    return active_ != 0;
  }

  /// Puts one atom of each signal's block in the next slot. Returns the lanes that have one.
  HWY_INLINE Lanes place_members(Index layer) {
    if (layer > 0) fetch_columns();
    const BlockLayout& layout = atoms().layout;
    const auto place = placer();
    Lanes present = 0;
    for_each_active([&](int lane) HWY_ATTR {
      const int block = atom_[(slots_ - layer) * kL + lane];
      const int size = layout.block_size[block];
      if (layer == 0) atoms_used_[lane] += size;
      const bool fits = layer < size && atoms_used_[lane] <= stop().atoms;
      present |= Lanes{fits} << lane;
      if (layer > 0) place(lane, block + (fits ? static_cast<int>(layout.layer_start[layer]) : 0));
    });
    return present;
  }

  /// Turns the new atom's correlation with the signal into that with the residual.
  HWY_INLINE void correlate_with_residual() {
    auto left = load(&correlation_[slots_ * kL]);
    for (Index t = 0; t < slots_; ++t)
      left = hn::NegMulAdd(load(&weight_[t * kL]), load(&products_[t * kL]), left);
    store(left, &correlation_[slots_ * kL]);
  }

  /// Finds the Gram columns of the atoms in the last slot.
  HWY_INLINE void fetch_columns() {
    const Index last = (slots_ - 1) * kL;
    PerLane<int> numbers;
    std::copy_n(&atom_[last], kL, numbers.begin());
    if (!this->has_gram()) {
      for_each_active([&](int lane) HWY_ATTR {
        numbers[lane] =
            this->gram_column(group_[lane], scale(lane), numbers[lane], scratch_columns_used_++);
      });
      this->compute_columns();
      if (1.0 * scratch_columns_used_ * this->gram().stride() >= 0x1p32)
        throw std::bad_alloc();  // Past an Offset.
    }
    const auto stride = static_cast<std::uint32_t>(this->gram().stride());
    std::ranges::transform(numbers, &column_[last],
                           [=](int number) { return Offset{number * stride}; });
  }

  HWY_NOINLINE HWY_FLATTEN void select_next() {
    if (slots_ > 32) this->spend(1.0 * kL * slots_ * (atoms().count() + slots_));
    fetch_columns();
    reserve(slots_ + layers_);
    const auto combine = [gram = &this->gram(), columns = column_.data(), terms = slots_](
                             const T* weights, int lane) {
      return LaneCombination<T>{gram, columns + lane, weights + lane, terms};
    };
    if (selection_ == Selection::kCorrelation) {
      // The residual's correlations are the signal's, less those of the whole fit.
      for (Index at = 0; at < slots_ * kL; at += kL)
        store(hn::Neg(load(&weight_[at])), &change_[at]);
      search_each([&](int lane) HWY_ATTR {
        return select_by_correlation(group_[lane].correlations, combine(change_.data(), lane));
      });
    } else if (selection_ == Selection::kErrorDrop) {
      search_each([&](int lane) HWY_ATTR {
        return select_by_error_drop(group_[lane].correlations, distances_.col(lane),
                                    combine(cholesky_.row(slots_ - 1), lane), projection_[lane]);
      });
    } else {
      for_each_active([&](int lane) HWY_ATTR {
        T* c = group_[lane].correlations;
        combine(change_.data(), lane).for_each([&](Index k, Vec<T> sum) HWY_ATTR {
          store(hn::Sub(load(c + k), sum), c + k);
        });
      });
      select_blocks();
    }
  }

  HWY_NOINLINE HWY_FLATTEN void select_blocks() {
    search_each([&](int lane) HWY_ATTR {
      return select_block(group_[lane].correlations, atoms().layout,
                          normalisation_[lane]->whitening);
    });
  }

  /// The running error is a difference of large numbers. Too near the bound, the true one decides.
  HWY_INLINE void retire_within_bound() {
    const auto excess = hn::Sub(load(error_.data()), load(bound_.data()));
    // Its rounding grows with ‖x‖² + ‖w‖², and coherent atoms take large weights that cancel.
    auto magnitude = load(energy_.data());
    for (Index at = 0; at < slots_ * kL; at += kL) {
      magnitude = hn::MulAdd(load(&weight_[at]), load(&weight_[at]), magnitude);
    }
    const auto rounding = hn::Mul(magnitude, splat(32 * kEpsilon<T>));
    const Lanes before = active_;
    active_ &= hn::BitsFromMask(Tag<T>(), hn::Gt(excess, hn::Neg(rounding)));
    Lanes borderline = active_ & hn::BitsFromMask(Tag<T>(), hn::Le(excess, rounding));
    for (; borderline != 0; borderline &= borderline - 1) {
      const int lane = std::countr_zero(borderline);
      if (true_error(lane) <= bound_[lane]) active_ &= ~(Lanes{1} << lane);
    }
    within_bound_ |= before ^ active_;
  }

  [[nodiscard]] HWY_NOINLINE double true_error(int lane) const {
    double error = 0;
    for (Index m = 0; m < atoms().length(); ++m) {
      double left = group_[lane].values[m] * group_[lane].gain;
      for (Index at = lane; at < slots_ * kL; at += kL) {
        left -= double{weight_[at]} * scale(lane)[atom_[at]] * atoms().transposed(atom_[at], m);
      }
      if (!std::isnan(left)) error += left * left;
    }
    return error;
  }

  [[nodiscard]] const T* scale(Index lane) const { return normalisation_[lane]->scale.data(); }

  void reserve(Index slots) {
    if (std::ssize(atom_) >= slots * kL) return;
    const Index size = (2 * slots + 8) * kL;
    atom_.resize(size);
    column_.resize(size);
    for (auto* values : {&weight_, &change_, &correlation_, &products_}) values->resize(size);
  }

  Index layers_;
  Selection selection_;
  std::size_t group_size_;
  std::span<const PendingSignal<T>> group_;
  Lanes active_ = 0;
  Lanes within_bound_ = 0;
  Index slots_ = 0;
  Index scratch_columns_used_ = 0;

  // One entry for each lane.
  PerLane<T> energy_{};      ///< ‖x‖²
  PerLane<T> error_{};       ///< ‖r‖²
  PerLane<T> bound_{};       ///< The stop rule's, on ‖r‖².
  PerLane<T> penalty_{};     ///< The stop rule's, on the drop in ‖r‖².
  PerLane<T> projection_{};  ///< qᵀx, for the newest vector q of the support's orthonormal basis.
  PerLane<int> atoms_used_{};
  PerLane<Index> slots_used_{};
  PerLane<const Normalisation<T>*> normalisation_{};
  PerLane<Normalisation<T>> own_normalisation_;
  Padded<T> distances_;  ///< For ORMP, ‖d − P_I d‖² of every atom.

  // One entry for each slot and lane. A slot holds one chosen atom.
  std::vector<int> atom_;
  std::vector<Offset> column_;  ///< Where its column of the Gram matrix starts.
  Buffer<T> weight_;
  Buffer<T> change_;       ///< Δw of the last refit. OMP then overwrites it with −w.
  Buffer<T> correlation_;  ///< dᵀr when it was selected.
  Buffer<T> products_;     ///< Its inner product with the newest atom.
  LaneCholesky<T> cholesky_;
  GroupCodes<T> codes_;
};

template <class T>
Pursuit<T>* new_greedy(const PreparedDictionary<T>& atoms, const StopRule& stop,
                       Selection selection) {
  return new Greedy<T>(atoms, stop, selection);
}

}  // namespace atomsmith::coding::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace atomsmith::coding {

template <class T>
std::unique_ptr<Pursuit<T>> make_greedy(const PreparedDictionary<T>& atoms, const StopRule& stop,
                                        Selection selection) {
  HWY_EXPORT_T(Table, new_greedy<T>);
  return std::unique_ptr<Pursuit<T>>(HWY_DYNAMIC_DISPATCH_T(Table)(atoms, stop, selection));
}

template std::unique_ptr<Pursuit<float>> make_greedy(const PreparedDictionary<float>&,
                                                     const StopRule&, Selection);
template std::unique_ptr<Pursuit<double>> make_greedy(const PreparedDictionary<double>&,
                                                      const StopRule&, Selection);

}  // namespace atomsmith::coding
#endif
