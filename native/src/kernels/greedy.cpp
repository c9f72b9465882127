// OMP, ORMP and block OMP: one pursuit, in which an atom is a block of one.
//
// A group of signals advances in step, one signal in each vector lane. The long loops over the
// atoms run for one signal after another; the small triangular algebra between them, a chain of
// dependent operations that would leave the processor idle, runs for the whole group at once.

#include <array>
#include <bit>
#include <new>

#include "kernels/product.h"
#include "kernels/pursuit.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernels/greedy.cpp"
#include <hwy/foreach_target.h>

#include "kernels/group_codes-inl.h"
#include "kernels/pick-inl.h"
#include "kernels/tiled_pursuit-inl.h"

HWY_BEFORE_NAMESPACE();
namespace atomsmith::kernels::HWY_NAMESPACE {

template <class T>
class Greedy final : public TiledPursuit<T> {
 public:
  Greedy(const Atoms<T>& atoms, const Limits& limits, Pick pick)
      : TiledPursuit<T>(atoms, limits),
        layers_(atoms.layout.layers()),
        pick_(pick == Pick::kBlock && layers_ == 1 ? Pick::kCorrelation : pick) {
    if (pick == Pick::kErrorDrop) outside_.reset(atoms.count(), kL);
    // The Gram columns that a group reads at every step should stay in the second-level cache.
    constexpr Index kCacheValues = 640 * 1024 / sizeof(T);
    const Index depth = std::min<Index>(limits.steps * layers_, 32);
    group_size_ = std::bit_floor<std::size_t>(
        std::clamp<Index>(kCacheValues / (depth * atoms.count()), 1, kL));
  }

 private:
  static constexpr Index kL = kLanes<T>;
  using Lanes = std::uint32_t;  // A bit for each lane.
  template <class Value>
  using PerLane = std::array<Value, kL>;
  using TiledPursuit<T>::atoms;
  using TiledPursuit<T>::limits;

  void code_pending(std::span<const Pending<T>> signals, Codes<T>& codes) override {
    for (std::size_t first = 0; first < signals.size(); first += group_size_) {
      group_ = signals.subspan(first, std::min(group_size_, signals.size() - first));
      start();
      for (Index step = 1; take_picks() && step < limits().steps; ++step) pick_next();
      codes_.append(
          {group_, metric_.data(), slots_used_.data(), slots_, atom_.data(), weight_.data()},
          atoms().layout, codes);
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

  /// Runs each signal's search, and puts its pick in the next slot. The order turns round at each
  /// step, to begin with the signals whose columns are still in the cache.
  template <class Search>
  HWY_INLINE void search_each(const Search& search) {
    // With a plain counted loop, each search overlaps the long chain that ends the one before.
    PerLane<int> order;
    PerLane<int> picks;
    const int count = std::popcount(active_);
    const bool backwards = (slots_ / layers_) % 2 == 1;
    int listed = 0;
    for_each_active([&](int lane) { order[backwards ? count - ++listed : listed++] = lane; });
    for (int i = 0; i < count; ++i) picks[i] = search(order[i]).position();
    const auto place = placer();
    for (int i = 0; i < count; ++i) place(order[i], picks[i]);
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
    slots_ = spares_used_ = 0;
    active_ = (Lanes{1} << group_.size()) - 1;
    slots_used_.fill(kMaxAtoms);
    atoms_used_.fill(0);
    reserve(layers_);
    const auto enter = [&](int lane) HWY_ATTR {
      this->fetch_ahead();
      const Pending<T>& signal = group_[lane];
      metric_[lane] = &this->metric_for(signal, own_metric_[lane]);
      const double bound = limits().residual * signal.gain;
      bound_[lane] = static_cast<T>(bound * bound);
      penalty_[lane] = static_cast<T>(limits().penalty * signal.gain * signal.gain);
      energy_[lane] = left_[lane] = signal.energy;
      if (pick_ == Pick::kErrorDrop) std::fill_n(outside_.col(lane), atoms().count(), T{1});
      return pick_first(signal.correlations, scale(lane), atoms().count());
    };
    if (pick_ == Pick::kBlock) {
      for_each_active(enter);
      pick_blocks();
    } else {
      search_each(enter);
    }
  }

  /// Adds the picked atoms or blocks, and refits. Returns whether any signal wants more.
  HWY_NOINLINE HWY_FLATTEN bool take_picks() {
    const Index first = slots_;
    std::fill_n(change_.data(), (first + layers_) * kL, T{0});
    auto drop = splat<T>(0);  // In the squared error.
    auto evidence = splat<T>(0);
    for (Index layer = 0; layer < layers_; ++layer, ++slots_) {
      const Lanes present = layers_ > 1 ? place_members(layer) : active_;
      if (pick_ == Pick::kCorrelation) subtract_explained();
      cholesky_.append(slots_, products_.data(), mask_of(present));

      // The residual is orthogonal to the atoms of earlier steps, so only this step's count.
      const T* basis = cholesky_.row(slots_);
      auto amount = splat<T>(0);
      for (Index t = first; t <= slots_; ++t) {
        amount = hn::MulAdd(load(basis + t * kL), load(&correlation_[t * kL]), amount);
      }
      for (Index t = 0; t <= slots_; ++t) {
        store(hn::MulAdd(load(basis + t * kL), amount, load(&change_[t * kL])), &change_[t * kL]);
      }
      store(amount, amount_.data());
      drop = hn::MulAdd(amount, amount, drop);
      evidence = hn::Max(evidence, hn::Abs(load(&correlation_[slots_ * kL])));
    }

    // A correlation the size of rounding errors is no reason to take an atom.
    const auto noise = hn::Mul(load(energy_.data()), splat(64 * kEpsilon<T> * kEpsilon<T>));
    const auto worth =
        hn::And(hn::And(hn::Gt(drop, splat<T>(0)), hn::Ge(drop, load(penalty_.data()))),
                hn::Gt(hn::Mul(evidence, evidence), noise));
    for (Index t = 0; t < slots_; ++t) {
      const auto before = t < first ? load(&weight_[t * kL]) : splat<T>(0);
      store(hn::Add(before, hn::IfThenElseZero(worth, load(&change_[t * kL]))), &weight_[t * kL]);
    }
    store(hn::Sub(load(left_.data()), drop), left_.data());
    Lanes retired = active_;
    active_ &= hn::BitsFromMask(Tag<T>(), worth);
    if (limits().residual > 0) retire_within_bound();
    for (retired ^= active_; retired != 0; retired &= retired - 1)
      slots_used_[std::countr_zero(retired)] = slots_;
    return active_ != 0;
  }

  /// Puts one atom of each signal's block in the next slot. Returns the lanes that have one.
  HWY_INLINE Lanes place_members(Index layer) {
    if (layer > 0) fetch_columns();
    const Layout& layout = atoms().layout;
    const auto place = placer();
    Lanes present = 0;
    for_each_active([&](int lane) HWY_ATTR {
      const int block = atom_[(slots_ - layer) * kL + lane];
      const int size = layout.block_size[block];
      if (layer == 0) atoms_used_[lane] += size;
      const bool fits = layer < size && atoms_used_[lane] <= limits().atoms;
      present |= Lanes{fits} << lane;
      if (layer > 0) place(lane, block + (fits ? static_cast<int>(layout.layer_start[layer]) : 0));
    });
    return present;
  }

  /// Turns the new atom's correlation with the signal into that with the residual.
  HWY_INLINE void subtract_explained() {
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
        numbers[lane] = this->gram_column(group_[lane], scale(lane), numbers[lane], spares_used_++);
      });
      this->compute_columns();
      if (1.0 * spares_used_ * this->gram().stride() >= 0x1p32)
        throw std::bad_alloc();  // Past an Offset.
    }
    const auto stride = static_cast<std::uint32_t>(this->gram().stride());
    std::ranges::transform(numbers, &column_[last],
                           [=](int number) { return Offset{number * stride}; });
  }

  HWY_NOINLINE HWY_FLATTEN void pick_next() {
    fetch_columns();
    reserve(slots_ + layers_);
    const auto combine = [gram = &this->gram(), columns = column_.data(), terms = slots_](
                             const T* weights, int lane) {
      return LaneCombination<T>{gram, columns + lane, weights + lane, terms};
    };
    if (pick_ == Pick::kCorrelation) {
      // The residual's correlations are the signal's, less those of the whole fit.
      for (Index at = 0; at < slots_ * kL; at += kL)
        store(hn::Neg(load(&weight_[at])), &change_[at]);
      search_each([&](int lane) HWY_ATTR {
        return pick_by_correlation(group_[lane].correlations, combine(change_.data(), lane));
      });
    } else if (pick_ == Pick::kErrorDrop) {
      search_each([&](int lane) HWY_ATTR {
        return pick_by_error_drop(group_[lane].correlations, outside_.col(lane),
                                  combine(cholesky_.row(slots_ - 1), lane), amount_[lane]);
      });
    } else {
      for_each_active([&](int lane) HWY_ATTR {
        T* c = group_[lane].correlations;
        combine(change_.data(), lane).for_each([&](Index k, Vec<T> sum) HWY_ATTR {
          store(hn::Sub(load(c + k), sum), c + k);
        });
      });
      pick_blocks();
    }
  }

  HWY_NOINLINE HWY_FLATTEN void pick_blocks() {
    search_each([&](int lane) HWY_ATTR {
      return pick_block(group_[lane].correlations, atoms().layout, metric_[lane]->whitening);
    });
  }

  /// The running error is a difference of large numbers. Too near the bound, the true one decides.
  HWY_INLINE void retire_within_bound() {
    const auto excess = hn::Sub(load(left_.data()), load(bound_.data()));
    const auto doubt = hn::Mul(load(energy_.data()), splat(64 * kEpsilon<T>));
    active_ &= hn::BitsFromMask(Tag<T>(), hn::Gt(excess, hn::Neg(doubt)));
    Lanes unsure = active_ & hn::BitsFromMask(Tag<T>(), hn::Le(excess, doubt));
    for (; unsure != 0; unsure &= unsure - 1) {
      const int lane = std::countr_zero(unsure);
      if (true_error(lane) <= bound_[lane]) active_ &= ~(Lanes{1} << lane);
    }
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

  [[nodiscard]] const T* scale(Index lane) const { return metric_[lane]->scale.data(); }

  void reserve(Index slots) {
    if (std::ssize(atom_) >= slots * kL) return;
    const Index size = (2 * slots + 8) * kL;
    atom_.resize(size);
    column_.resize(size);
    for (auto* values : {&weight_, &change_, &correlation_, &products_}) values->resize(size);
  }

  Index layers_;
  Pick pick_;
  std::size_t group_size_;
  std::span<const Pending<T>> group_;
  Lanes active_ = 0;
  Index slots_ = 0;
  Index spares_used_ = 0;

  // One entry for each lane.
  PerLane<T> energy_{}, left_{}, bound_{}, penalty_{}, amount_{};
  PerLane<int> atoms_used_{};
  PerLane<Index> slots_used_{};
  PerLane<const Metric<T>*> metric_{};
  PerLane<Metric<T>> own_metric_;
  Padded<T> outside_;

  // One entry for each slot and lane. A slot holds one chosen atom.
  std::vector<int> atom_;
  std::vector<Offset> column_;
  Buffer<T> weight_, change_, correlation_, products_;
  LaneCholesky<T> cholesky_;
  GroupCodes<T> codes_;
};

template <class T>
Pursuit<T>* new_greedy(const Atoms<T>& atoms, const Limits& limits, Pick pick) {
  return new Greedy<T>(atoms, limits, pick);
}

}  // namespace atomsmith::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace atomsmith::kernels {

template <class T>
std::unique_ptr<Pursuit<T>> make_greedy(const Atoms<T>& atoms, const Limits& limits, Pick pick) {
  HWY_EXPORT_T(Table, new_greedy<T>);
  return std::unique_ptr<Pursuit<T>>(HWY_DYNAMIC_DISPATCH_T(Table)(atoms, limits, pick));
}

template std::unique_ptr<Pursuit<float>> make_greedy(const Atoms<float>&, const Limits&, Pick);
template std::unique_ptr<Pursuit<double>> make_greedy(const Atoms<double>&, const Limits&, Pick);

}  // namespace atomsmith::kernels
#endif
