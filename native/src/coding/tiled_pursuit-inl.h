// What every pursuit does around its own steps. Compiled once for each target.
#if defined(ATOMSMITH_TILED_PURSUIT_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef ATOMSMITH_TILED_PURSUIT_INL_H
#undef ATOMSMITH_TILED_PURSUIT_INL_H
#else
#define ATOMSMITH_TILED_PURSUIT_INL_H
#endif

#include <hwy/cache_control.h>

#include <algorithm>
#include <cmath>

#include "coding/normalisation-inl.h"
#include "coding/pursuit.h"
#include "simd/product.h"

HWY_BEFORE_NAMESPACE();
namespace atomsmith::coding::HWY_NAMESPACE {

/// A signal that needs at least one atom.
template <class T>
struct PendingSignal {
  Index number;     ///< Of its code.
  const T* values;  ///< As given.
  T gain;           ///< A power of two that keeps its squares in range; 1 for nearly all signals.
  T energy;         ///< With the gain, like the correlations.
  T* correlations;  ///< Dᵀx, not yet scaled by the normalisation.
};

/// Gives empty codes to the signals before `number`.
template <class T>
HWY_INLINE void skip_to(Index number, Codes<T>& codes) {
  while (codes.count() < number) codes.indptr.push_back(codes.indptr.back());
}

/// Correlates a tile of signals with the atoms in one product, and then leaves the tile to
/// `code_pending`, which needs only columns of the Gram matrix.
template <class T>
class TiledPursuit : public Pursuit<T> {
 public:
  TiledPursuit(const PreparedDictionary<T>& atoms, const StopRule& stop)
      : atoms_(atoms), stop_(stop), correlations_(atoms.count(), 0), columns_(atoms.count(), 0) {}

  bool code(const Batch<T>& signals, Codes<T>& codes) final {
    masked_ = signals.masked;
    const Index first_number = codes.count();
    for (Index first = 0; first < signals.count; first += simd::kTile) {
      const Batch<T> tile = signals.slice(first, simd::kTile);
      if (!collect(tile, first_number + first)) return false;
      correlate(tile);
      upcoming_ = signals.slice(first + tile.count, simd::kTile);
      code_pending(pending_, codes);
    }
    skip_to(first_number + signals.count, codes);
    return true;
  }

 protected:
  virtual void code_pending(std::span<const PendingSignal<T>> signals, Codes<T>& codes) = 0;

  [[nodiscard]] const PreparedDictionary<T>& atoms() const { return atoms_; }
  [[nodiscard]] const StopRule& stop() const { return stop_; }

  /// Starts to bring in a signal of the next tile, while there is other work to do.
  HWY_INLINE void fetch_ahead() {
    if (upcoming_.count == 0) return;
    for (Index m = 0; m < upcoming_.length; m += padded<T>(1)) hwy::Prefetch(upcoming_.data + m);
    upcoming_ = upcoming_.slice(1, upcoming_.count);
  }

  /// The atoms' normalisation, or under a mask the signal's own, which is kept in `own`.
  const Normalisation<T>& normalisation_for(const PendingSignal<T>& signal, Normalisation<T>& own) {
    if (!masked_) return atoms_.normalisation;
    transform_observed(signal, copies_.data(), [](Vec<T>, Vec<T>) HWY_ATTR { return splat<T>(1); });
    compute_normalisation(atoms_, copies_.data(), own);
    return own;
  }

  [[nodiscard]] bool has_gram() const { return !masked_ && atoms_.gram.cols() > 0; }
  [[nodiscard]] const Padded<T>& gram() const { return has_gram() ? atoms_.gram : columns_; }

  /// The column of `gram()` for an atom. Without a Gram matrix, it is queued for `compute_columns`
  /// to write to `scratch_column`. Queued columns must be consecutive.
  HWY_INLINE int gram_column(const PendingSignal<T>& signal, const T* scale, int atom,
                             Index scratch_column) {
    if (has_gram()) return atom;
    wanted_.push_back({&signal, scale, atom, scratch_column});
    return static_cast<int>(scratch_column);
  }

  /// One product for all the columns that wait, since each reads the whole dictionary.
  HWY_NOINLINE void compute_columns() {
    if (wanted_.empty()) return;
    const Index stride = padded<T>(atoms_.length());
    T* copy = copies_.data();
    for (const Wanted& column : wanted_) {
      for (Index m = 0; m < atoms_.length(); ++m) copy[m] = atoms_.transposed(column.atom, m);
      if (masked_)
        transform_observed(*column.signal, copy,
                           [](Vec<T>, Vec<T> entry) HWY_ATTR { return entry; });
      copy += stride;
    }
    if (wanted_.back().scratch_column >= columns_.cols())
      columns_.resize_cols(wanted_.back().scratch_column + 1);
    simd::multiply(atoms_.transposed, {copies_.data(), 1, stride}, std::ssize(wanted_),
                   columns_.col(wanted_.front().scratch_column));
    for (const Wanted& column : wanted_) {
      scale_column(columns_.col(column.scratch_column), column.scale, column.scale[column.atom],
                   atoms_.count());
    }
    wanted_.clear();
  }

 private:
  struct Wanted {
    const PendingSignal<T>* signal;
    const T* scale;
    int atom;
    Index scratch_column;
  };

  /// Lists the signals that do not already meet the residual bound.
  bool collect(const Batch<T>& tile, Index first_number) {
    if (correlations_.cols() < tile.count) {
      correlations_.resize_cols(tile.count);
      copies_.resize(padded<T>(tile.length) * tile.count);
    }
    pending_.clear();
    needs_no_copy_ = !masked_;
    for (Index n = 0; n < tile.count; ++n) {
      PendingSignal<T> signal{first_number + n, tile.signal(n), 1,
                              sum_of_squares(tile.signal(n), tile.length),
                              correlations_.col(std::ssize(pending_))};
      if (!in_range(signal.energy)) {
        if (!rescale_and_measure(signal)) return false;
        needs_no_copy_ = false;
      }
      const double bound = stop_.residual * signal.gain;
      if (signal.energy > bound * bound) pending_.push_back(signal);
    }
    needs_no_copy_ = needs_no_copy_ && std::ssize(pending_) == tile.count;
    return true;
  }

  /// out ← value(signal, out) where the signal has a value, and 0 where it is missing. A random
  /// mask would defeat a branch.
  template <class Value>
  HWY_INLINE void transform_observed(const PendingSignal<T>& signal, T* out,
                                     const Value& value) const {
    for (Index m = 0; m < atoms_.length(); m += kLanes<T>) {
      const auto given = hn::LoadN(Tag<T>(), signal.values + m, atoms_.length() - m);
      store(hn::IfThenZeroElse(hn::IsNaN(given), value(given, load(out + m))), out + m);
    }
  }

  void copy_observed(const PendingSignal<T>& signal, T* out) const {
    transform_observed(signal, out, [&](Vec<T> given, Vec<T>) HWY_ATTR {
      return hn::Mul(given, splat(signal.gain));
    });
  }

  static bool in_range(T energy) { return energy > T{1e-16} && energy < T{1e16}; }

  /// For a signal with missing, huge, tiny or non-finite values.
  HWY_NOINLINE bool rescale_and_measure(PendingSignal<T>& signal) {
    const std::span<const T> observed(copies_.data(), atoms_.length());
    if (!masked_ && std::isnan(signal.energy)) return false;
    copy_observed(signal, copies_.data());
    signal.energy = sum_of_squares(observed.data(), atoms_.length());
    if (in_range(signal.energy)) return true;

    T largest = std::numeric_limits<T>::min();
    for (const T value : observed) largest = std::max(largest, std::abs(value));
    if (std::isinf(largest)) return false;
    signal.gain = std::ldexp(T{1}, -std::ilogb(largest));
    copy_observed(signal, copies_.data());
    signal.energy = sum_of_squares(observed.data(), atoms_.length());
    return true;
  }

  void correlate(const Batch<T>& tile) {
    Strided<T> values{tile.data, 1, tile.stride};
    if (!needs_no_copy_) {
      values = {copies_.data(), 1, padded<T>(tile.length)};
      for (Index i = 0; i < std::ssize(pending_); ++i)
        copy_observed(pending_[i], &copies_[i * values.col_stride]);
    }
    simd::multiply(atoms_.transposed, values, std::ssize(pending_), correlations_.col(0));
  }

  const PreparedDictionary<T>& atoms_;
  StopRule stop_;
  Batch<T> upcoming_;
  bool masked_ = false;
  bool needs_no_copy_ = true;
  std::vector<PendingSignal<T>> pending_;
  std::vector<Wanted> wanted_;
  Buffer<T> copies_;
  Padded<T> correlations_;
  Padded<T> columns_;
};

}  // namespace atomsmith::coding::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
