#include "coding/checks.h"

#include <cmath>

#include "atomsmith/encode.h"
#include "base/check.h"

namespace atomsmith::coding {
namespace {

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

template <class T>
void check_dictionary(const MatrixRef<T>& dictionary, const char* argument) {
  check_atoms<T>(dictionary, argument);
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

template void check_dictionary(const MatrixRef<float>&, const char*);
template void check_dictionary(const MatrixRef<double>&, const char*);
template void check_finite(const Batch<float>&, const std::uint8_t*, Index, const char*,
                           const char*);
template void check_finite(const Batch<double>&, const std::uint8_t*, Index, const char*,
                           const char*);

}  // namespace atomsmith::coding

namespace atomsmith {

Matrix<float> narrow_dictionary(const MatrixRef<double>& dictionary) {
  coding::check_atoms<float>(dictionary, "dictionary");
  return dictionary.cast<float>();
}

}  // namespace atomsmith
