// OMP, ORMP and block OMP: one pursuit, in which an atom is a block of one.
//
// A group of signals advances in step, one signal in each vector lane. The long loops over the
// atoms run for one signal after another; the small triangular algebra between them, a chain of
// dependent operations that would leave the processor idle, runs for the whole group at once.

#include <array>
#include <bit>

#include "kernels/product.h"
#include "kernels/pursuit.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernels/greedy.cpp"
#include <hwy/foreach_target.h>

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
    constexpr Index kCacheValues = 384 * 1024 / sizeof(T);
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
      emit(codes);
    }
  }

  template <class Body>
  HWY_INLINE void for_each_active(const Body& body) const {
    for (Lanes lanes = active_; lanes != 0; lanes &= lanes - 1) body(std::countr_zero(lanes));
  }

  /// Turns round at each step, to begin with the signals whose columns are still in the cache.
  template <class Body>
  HWY_INLINE void back_and_forth(const Body& body) const {
    const bool backwards = (slots_ / layers_) % 2 == 1;
    for (Lanes lanes = active_; lanes != 0;) {
      const int lane = backwards ? std::bit_width(lanes) - 1 : std::countr_zero(lanes);
      lanes ^= Lanes{1} << lane;
      body(lane);
    }
  }

  HWY_NOINLINE HWY_FLATTEN void start() {
    slots_ = spares_used_ = 0;
    active_ = (Lanes{1} << group_.size()) - 1;
    for_each_active([&](int lane) HWY_ATTR {
      this->fetch_ahead();
      const Pending<T>& signal = group_[lane];
      metric_[lane] = &this->metric_for(signal, own_metric_[lane]);
      const double bound = limits().residual * signal.gain;
      bound_[lane] = static_cast<T>(bound * bound);
      penalty_[lane] = static_cast<T>(limits().penalty * signal.gain * signal.gain);
      energy_[lane] = left_[lane] = signal.energy;
      atoms_used_[lane] = 0;
      knockout_.enter(lane, pick_first(signal.correlations, scale(lane), atoms().count()));
      if (pick_ == Pick::kErrorDrop) std::fill_n(outside_.col(lane), atoms().count(), T{1});
    });
    if (pick_ == Pick::kBlock) pick_blocks();
  }

  /// Adds the picked atoms or blocks, and refits. Returns whether any signal wants more.
  HWY_NOINLINE HWY_FLATTEN bool take_picks() {
    knockout_.decide(std::bit_width(active_), picked_.data());
    const Index first = slots_;
    reserve(first + layers_);
    std::fill_n(change_.data(), (first + layers_) * kL, T{0});
    auto drop = splat<T>(0);  // In the squared error.
    auto evidence = splat<T>(0);
    for (Index layer = 0; layer < layers_; ++layer, ++slots_) {
      if (layer > 0) fetch_columns();
      gather(layer);
      if (pick_ == Pick::kCorrelation) subtract_explained();
      cholesky_.append(slots_, products_.data(), hn::Gt(load(present_.data()), splat<T>(0)));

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
    active_ &= hn::BitsFromMask(Tag<T>(), worth);
    if (limits().residual > 0) retire_within_bound();
    return active_ != 0;
  }

  /// Puts one atom of each signal's pick in the next slot, with what the algebra needs of it.
  HWY_INLINE void gather(Index layer) {
    const Layout& layout = atoms().layout;
    const Strided<T> gram = this->gram().strided();
    const Index slot = slots_;
    present_.fill(0);
    for_each_active([&](int lane) HWY_ATTR {
      int atom = picked_[lane];
      bool present = true;
      if (layers_ > 1) {
        const int size = layout.block_size[atom];
        if (layer == 0) atoms_used_[lane] += size;
        present = layer < size && atoms_used_[lane] <= limits().atoms;
        if (present) atom += static_cast<int>(layout.layer_start[layer]);
      }
      present_[lane] = present;
      slots_used_[lane] = slot + 1;
      atom_[slot * kL + lane] = atom;
      correlation_[slot * kL + lane] = group_[lane].correlations[atom];
    });
    const int* const newest = &atom_[slot * kL];
    for (Index t = 0; t < slot * kL; t += kL) {
      for_each_active([&](int lane) HWY_ATTR {
        products_[t + lane] = gram.data[newest[lane] + column_[t + lane] * gram.col_stride];
      });
    }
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
    if (this->has_gram()) {
      std::copy_n(&atom_[(slots_ - 1) * kL], kL, &column_[(slots_ - 1) * kL]);
      return;
    }
    for_each_active([&](int lane) HWY_ATTR {
      const Index at = (slots_ - 1) * kL + lane;
      column_[at] = this->gram_column(group_[lane], scale(lane), atom_[at], spares_used_++);
    });
    this->compute_columns();
  }

  HWY_NOINLINE HWY_FLATTEN void pick_next() {
    fetch_columns();
    const auto combine = [gram = &this->gram(), columns = column_.data(), terms = slots_](
                             const T* weights, int lane) {
      return Combination<T, kL>{gram, columns + lane, weights + lane, terms};
    };
    if (pick_ == Pick::kCorrelation) {
      back_and_forth([&](int lane) HWY_ATTR {
        knockout_.enter(
            lane, pick_by_correlation(group_[lane].correlations, combine(weight_.data(), lane)));
      });
    } else if (pick_ == Pick::kErrorDrop) {
      back_and_forth([&](int lane) HWY_ATTR {
        knockout_.enter(
            lane, pick_by_error_drop(group_[lane].correlations, outside_.col(lane),
                                     combine(cholesky_.row(slots_ - 1), lane), amount_[lane]));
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
    for_each_active([&](int lane) HWY_ATTR {
      knockout_.enter(
          lane, pick_block(group_[lane].correlations, atoms().layout, metric_[lane]->whitening));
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

  /// Writes the codes. Counting each atom's smaller neighbours sorts them without a branch.
  HWY_NOINLINE HWY_FLATTEN void emit(Codes<T>& codes) {
    const std::int32_t* atom_at = atoms().layout.atom_at.data();
    T* const number = products_.data();
    T* const place = change_.data();
    for (Index lane = 0; lane < std::ssize(group_); ++lane) {
      for (Index at = lane; at < slots_used_[lane] * kL; at += kL) {
        number[at] = static_cast<T>(atom_at[atom_[at]]);
      }
    }
    auto size = splat<T>(0);
    for (Index t = 0; t < slots_; ++t) {
      const auto used = hn::Ne(load(&weight_[t * kL]), splat<T>(0));
      store(hn::IfThenElse(used, load(number + t * kL), splat<T>(kMaxAtoms)), number + t * kL);
      size = hn::Add(size, hn::IfThenElseZero(used, splat<T>(1)));
    }
    for (Index t = 0; t < slots_; ++t) {
      auto smaller = splat<T>(0);
      for (Index u = 0; u < slots_; ++u) {
        const auto is_smaller = hn::Lt(load(number + u * kL), load(number + t * kL));
        smaller = hn::Add(smaller, hn::IfThenElseZero(is_smaller, splat<T>(1)));
      }
      store(smaller, place + t * kL);
    }
    store(size, amount_.data());

    // Unused slots all land just past their code, on a spare entry.
    std::int32_t end = codes.indptr.back();
    const auto total = end + static_cast<Index>(hn::ReduceSum(Tag<T>(), size));
    codes.indices.resize(total + 1);
    codes.values.resize(total + 1);
    for (Index lane = 0; lane < std::ssize(group_); ++lane) {
      const T* const scales = scale(lane);
      const T shrink = 1 / group_[lane].gain;
      for (Index at = lane; at < slots_used_[lane] * kL; at += kL) {
        const Index to = end + static_cast<int>(place[at]);
        codes.indices[to] = static_cast<std::int32_t>(number[at]);
        codes.values[to] = weight_[at] * scales[atom_[at]] * shrink;
      }
      this->skip_to(group_[lane].number, codes);
      codes.indptr.push_back(end += static_cast<std::int32_t>(amount_[lane]));
    }
    codes.indices.pop_back();
    codes.values.pop_back();
  }

  [[nodiscard]] const T* scale(Index lane) const { return metric_[lane]->scale.data(); }

  void reserve(Index slots) {
    if (std::ssize(atom_) >= slots * kL) return;
    const Index size = (2 * slots + 8) * kL;
    for (auto* numbers : {&atom_, &column_}) numbers->resize(size);
    for (auto* values : {&weight_, &change_, &correlation_, &products_}) values->resize(size);
  }

  Index layers_;
  Pick pick_;
  std::size_t group_size_;
  std::span<const Pending<T>> group_;
  Lanes active_ = 0;
  Index slots_ = 0;
  Index spares_used_ = 0;
  Knockout<T> knockout_;

  // One entry for each lane.
  PerLane<T> energy_{}, left_{}, bound_{}, penalty_{}, present_{}, amount_{};
  PerLane<int> picked_{}, atoms_used_{};
  PerLane<Index> slots_used_{};
  PerLane<const Metric<T>*> metric_{};
  PerLane<Metric<T>> own_metric_;
  Padded<T> outside_;

  // One entry for each slot and lane. A slot holds one chosen atom.
  std::vector<int> atom_, column_;
  Buffer<T> weight_, change_, correlation_, products_;
  LaneCholesky<T> cholesky_;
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
