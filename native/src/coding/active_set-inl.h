// What the pursuits that also drop atoms share. Compiled once for each target.
#if defined(ATOMSMITH_ACTIVE_SET_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef ATOMSMITH_ACTIVE_SET_INL_H
#undef ATOMSMITH_ACTIVE_SET_INL_H
#else
#define ATOMSMITH_ACTIVE_SET_INL_H
#endif

#include "coding/tiled_pursuit-inl.h"
#include "linalg/inverse_gram-inl.h"
#include "simd/combination-inl.h"
#include "simd/largest-inl.h"

HWY_BEFORE_NAMESPACE();
namespace atomsmith::coding::HWY_NAMESPACE {

/// Codes one signal at a time, on a support that atoms join and leave.
template <class T>
class ActiveSet : public TiledPursuit<T> {
 public:
  ActiveSet(const PreparedDictionary<T>& atoms, const StopRule& stop)
      : TiledPursuit<T>(atoms, stop), eligible_(padded<T>(atoms.count())) {}

 protected:
  /// Finds the support and its weights, from the signal's scaled correlations. Returns whether it
  /// can vouch for them.
  virtual bool solve(const PendingSignal<T>& signal) = 0;

  virtual const Normalisation<T>& normalisation_of(const PendingSignal<T>& signal) = 0;

  [[nodiscard]] Index size() const { return inverse_.size(); }

  /// Exact arithmetic needs about as many moves as atoms. This only ends a cycle of roundings.
  [[nodiscard]] Index move_limit() const { return 16 * this->atoms().count() + 64; }

  /// 1 for the atoms that may join, and 0 for the rest.
  [[nodiscard]] const T* eligible() const { return eligible_.data(); }
  [[nodiscard]] const int* support() const { return atom_.data(); }
  [[nodiscard]] T* weights() { return weight_.data(); }
  [[nodiscard]] T* signs() { return sign_.data(); }
  [[nodiscard]] InverseGram& inverse() { return inverse_; }

  /// The most that ‖x − Dw‖² = ‖x‖² − 2wᵀDᵀx + wᵀGw can be, rounding included, given `fit` = wᵀGw.
  /// That must come from the Gram matrix and not its inverse, which drifts.
  [[nodiscard]] double largest_error(const PendingSignal<T>& signal, double fit) const {
    double explained = 0;
    double squares = 0;
    for (Index t = 0; t < size(); ++t) {
      explained += double{weight_[t]} * signal.correlations[atom_[t]];
      squares += double{weight_[t]} * weight_[t];
    }
    const double norm = this->atoms().largest_norm;
    const double rounding = 32 * kEpsilon<T> * (signal.energy + norm * norm * squares);
    return signal.energy - 2 * explained + fit + rounding;
  }

  /// wᵀGw
  [[nodiscard]] double energy_of_fit() const {
    double energy = 0;
    for (Index t = 0; t < size(); ++t) {
      const T* column = this->gram().col(column_[t]);
      T half = column[atom_[t]] * weight_[t] / 2;
      for (Index u = 0; u < t; ++u) half += column[atom_[u]] * weight_[u];
      energy += 2.0 * weight_[t] * half;
    }
    return energy;
  }

  /// Σ factors[t] · (the Gram column of the support's atom t)
  [[nodiscard]] Combination<T> combine(const T* factors) const {
    return {&this->gram(), column_.data(), factors, size()};
  }

  /// The atom joins with weight 0, unless it depends on the support.
  HWY_INLINE bool join(const PendingSignal<T>& signal, int atom, T sign) {
    const Index place = size();
    if (place == std::ssize(atom_)) grow();
    this->spend(1.0 * this->atoms().count() *
                (place + (this->has_gram() ? 8 : this->atoms().length())));
    eligible_[atom] = 0;
    column_[place] = this->gram_column(signal, scale_, atom, scratch_column_[place]);
    this->compute_columns();
    const T* column = this->gram().col(column_[place]);
    for (Index t = 0; t < place; ++t) products_[t] = column[atom_[t]];
    if (!inverse_.add(products_.data(), column[atom] + this->stop().l2)) {
      refused_.push_back(atom);
      return false;
    }
    atom_[place] = atom;
    weight_[place] = 0;
    sign_[place] = sign;
    return true;
  }

  void leave(Index place) {
    refused_.push_back(atom_[place]);
    for (const int atom : refused_) eligible_[atom] = 1;
    refused_.clear();
    inverse_.remove(place);
    const Index last = size();
    atom_[place] = atom_[last];
    column_[place] = column_[last];
    weight_[place] = weight_[last];
    sign_[place] = sign_[last];
    std::swap(scratch_column_[place], scratch_column_[last]);
  }

 private:
  void code_pending(std::span<const PendingSignal<T>> signals, Codes<T>& codes) final {
    for (const PendingSignal<T>& signal : signals) {
      scale_ = normalisation_of(signal).scale.data();
      scale_column(signal.correlations, scale_, T{1}, this->atoms().count());
      std::fill_n(eligible_.data(), this->atoms().count(), T{1});
      refused_.clear();
      inverse_.clear();
      if (!solve(signal)) codes.unmet.push_back(static_cast<std::int32_t>(signal.number));
      emit(signal, codes);
    }
  }

  void emit(const PendingSignal<T>& signal, Codes<T>& codes) {
    for (Index t = size() - 1; t >= 0; --t) {
      if (!(weight_[t] * sign_[t] > 0)) leave(t);
    }
    skip_to(signal.number, codes);
    const Index start = codes.indptr.back();
    codes.indices.resize(start + size());
    codes.values.resize(start + size());
    for (Index t = 0; t < size(); ++t) {
      const int atom = atom_[t];
      const Index to =
          start + std::count_if(support(), support() + size(), [&](int a) { return a < atom; });
      codes.indices[to] = atom;
      codes.values[to] = weight_[t] * scale_[atom] / signal.gain;
    }
    codes.indptr.push_back(static_cast<std::int32_t>(start + size()));
  }

  void grow() {
    scratch_column_.push_back(static_cast<int>(scratch_column_.size()));
    for (auto* numbers : {&atom_, &column_}) numbers->push_back(0);
    for (auto* values : {&weight_, &sign_, &products_}) values->push_back(0);
  }

  const T* scale_ = nullptr;

  Buffer<T> eligible_;
  std::vector<int> refused_;
  InverseGram inverse_;

  // One entry for each place in the support.
  std::vector<int> atom_, column_, scratch_column_;
  std::vector<T> weight_, sign_, products_;
};

}  // namespace atomsmith::coding::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
