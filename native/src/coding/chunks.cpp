#include "coding/chunks.h"

#include <cmath>
#include <limits>
#include <utility>

#include "atomsmith/encode.h"
#include "base/check.h"

namespace atomsmith {
namespace {

template <class T>
void check_finite(const Batch<T>& values, const std::uint8_t* missing, Index first,
                  const char* argument, const char* noun) {
  for (Index n = 0; n < values.count; ++n) {
    const auto column = values.matrix().col(n);
    if ((column * T{0}).sum() == 0) continue;
    for (Index m = 0; m < values.length; ++m) {
      require(
          std::isfinite(column[m]) || (missing != nullptr && missing[n * values.length + m] != 0),
          argument, "must be finite, but ", noun, " ", first + n, " has ", column[m],
          " at position ", m, " (both counted from 0)");
    }
  }
}

/// `Precision` is what the atoms will be computed in.
template <class Precision, class T>
void check_atoms(const MatrixRef<T>& dictionary, const char* argument) {
  require(dictionary.cols() >= 1 && dictionary.cols() <= kMaxAtoms, argument,
          "must have from 1 to ", kMaxAtoms, " atoms, but has ", dictionary.cols());
  require(dictionary.rows() >= 1 && dictionary.rows() <= kMaxLength, argument,
          "must have from 1 to ", kMaxLength, " values in an atom, but has ", dictionary.rows());
  check_finite(Batch<T>::of(dictionary), nullptr, 0, argument, "atom");
  // Products of two atoms must neither overflow nor vanish.
  constexpr double kRange = std::is_same_v<Precision, float> ? 1e15 : 1e100;
  for (Index k = 0; k < dictionary.cols(); ++k) {
    const double peak = dictionary.col(k).cwiseAbs().maxCoeff();
    require(peak == 0 || (peak >= 1 / kRange && peak <= kRange), argument,
            "must have atoms of a size from ", 1 / kRange, " to ", kRange, ", but atom ", k,
            " peaks at ", peak);
  }
}

}  // namespace

template <class T>
Chunks<T>::Chunks(const Signals<T>& signals, Index chunk_bytes)
    : signals_(signals), chunk_size_(std::max<Index>(signals.count(), 1)) {
  require(length() >= 1 && length() <= kMaxLength, "signals", "must have from 1 to ", kMaxLength,
          " values each, but have ", length());
  require(signal_count() >= 0 && signal_count() < std::numeric_limits<std::int32_t>::max(),
          "signals", "must be fewer than 2^31, but are ", signal_count());
  if (const auto& mask = signals.missing_) {
    require(mask->rows() == length() && mask->cols() == signal_count(), "mask",
            "must have the shape of the signals, ", signal_count(), " of length ", length(),
            ", but has ", mask->cols(), " of length ", mask->rows());
  }
  if (!signals.values_) chunk_size_ = chunk_bytes / static_cast<Index>(sizeof(T)) / length();
}

/// Checks the signals from `first` on, and puts them in the copy from column `place` on.
template <class T>
void Chunks<T>::load(Index first, Index count, Index place) {
  auto values = copy_.middleCols(place, count);
  if (signals_.values_) {
    values = *signals_.values_;
  } else {
    signals_.read_(first, count, values.data());
  }
  Mask read_mask;
  if (signals_.read_missing_) {
    read_mask.resize(length(), count);
    signals_.read_missing_(first, count, read_mask.data());
  }
  const Mask& mask = signals_.missing_ ? *signals_.missing_ : read_mask;
  check_finite(Batch<T>::of(values), mask.data(), first, "signals", "signal");
  if (masked()) values = (mask.array() != 0).select(std::numeric_limits<T>::quiet_NaN(), values);
}

template <class T>
Batch<T> Chunks<T>::read_unchecked(Index chunk) {
  return signals_.values_ && !masked() ? Batch<T>::of(*signals_.values_) : read(chunk);
}

template <class T>
Batch<T> Chunks<T>::read(Index chunk) {
  const bool in_place = signals_.values_ && !masked();
  if (std::exchange(ready_, -1) != chunk) {
    if (in_place) {
      check_finite(Batch<T>::of(*signals_.values_), nullptr, 0, "signals", "signal");
    } else {
      copy_.resize(length(), first(chunk + 1) - first(chunk));
      load(first(chunk), copy_.cols(), 0);
    }
  }
  ready_ = chunk;
  return in_place ? Batch<T>::of(*signals_.values_) : Batch<T>::of(copy_, masked());
}

template <class T>
Batch<T> Chunks<T>::read_spread(Index chunk) {
  if (size() == 1) return read(0);
  ready_ = -1;
  const Index run = std::max<Index>(chunk_size_ / 512, 1);
  copy_.resize(length(), chunk_size_ + run);
  Index count = 0;
  for (std::int64_t from = chunk * run; from < signal_count(); from += size() * run) {
    const Index taken = std::min<Index>(run, signal_count() - from);
    load(from, taken, count);
    count += taken;
  }
  return Batch<T>::of(copy_.leftCols(count), masked());
}

template <class T>
void check_dictionary(const MatrixRef<T>& dictionary, const char* argument) {
  check_atoms<T>(dictionary, argument);
}

Matrix<float> narrow_dictionary(const MatrixRef<double>& dictionary) {
  check_atoms<float>(dictionary, "dictionary");
  return dictionary.cast<float>();
}

void check_lengths(Index length, Index signals, Index atom_length, Index atoms) {
  const char* hint = "";
  if (signals == atom_length) {
    hint = "; transposing the signals would fit";
  } else if (atoms == length) {
    hint = "; transposing the dictionary would fit";
  } else if (signals == atoms) {
    hint = "; transposing both would fit";
  }
  require(length == atom_length, "signals", "must be as long as the atoms, but there are ", signals,
          " signals of length ", length, " (", signals, "×", length, ") and ", atoms,
          " atoms of length ", atom_length, " (", atoms, "×", atom_length, ")", hint);
}

template class Chunks<float>;
template class Chunks<double>;
template void check_dictionary(const MatrixRef<float>&, const char*);
template void check_dictionary(const MatrixRef<double>&, const char*);

}  // namespace atomsmith
