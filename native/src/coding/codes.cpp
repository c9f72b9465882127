#include "coding/codes.h"

#include <algorithm>
#include <cmath>
#include <limits>

#include "base/check.h"
#include "coding/checks.h"

namespace atomsmith::coding {

template <class T>
void check_codes(const Codes<T>& codes) {
  require(codes.atoms >= 1 && codes.atoms <= kMaxAtoms, "codes", "must be for 1 to ", kMaxAtoms,
          " atoms, but are for ", codes.atoms);
  require(codes.indices.size() == codes.values.size(), "codes", "have ", std::ssize(codes.indices),
          " indices but ", std::ssize(codes.values), " values");
  require(!codes.indptr.empty() && codes.indptr.front() == 0 &&
              std::ranges::is_sorted(codes.indptr) &&
              codes.indptr.back() == std::ssize(codes.indices),
          "codes", "must have an indptr that rises from 0 to the number of values");
  for (Index n = 0; n < codes.count(); ++n) {
    for_each_entry(codes, n, [&](Index atom, T weight) {
      require(atom >= 0 && atom < codes.atoms, "codes", "are for ", codes.atoms,
              " atoms, but code ", n, " uses atom ", atom);
      require(std::isfinite(weight), "codes", "must be finite, but code ", n, " has ", weight,
              " for atom ", atom);
    });
  }
}

template <class T>
void append(Codes<T>& codes, const Codes<T>& more) {
  const std::int32_t offset = codes.indptr.back();
  require(more.indptr.back() < std::numeric_limits<std::int32_t>::max() - offset, "signals",
          "need 2^31 coefficients or more; code them in parts");
  for (const std::int32_t n : more.unmet) codes.unmet.push_back(n + codes.count());
  const Index known = std::ssize(codes.indptr);
  codes.indptr.resize(known + more.count());
  std::transform(more.indptr.begin() + 1, more.indptr.end(), codes.indptr.begin() + known,
                 [&](std::int32_t end) { return end + offset; });
  codes.indices.insert(codes.indices.end(), more.indices.begin(), more.indices.end());
  codes.values.insert(codes.values.end(), more.values.begin(), more.values.end());
}

template void append(Codes<float>&, const Codes<float>&);
template void append(Codes<double>&, const Codes<double>&);
template void check_codes(const Codes<float>&);
template void check_codes(const Codes<double>&);

}  // namespace atomsmith::coding

namespace atomsmith {
namespace {

using namespace coding;

template <class T>
Matrix<T> combine(const Codes<T>& codes, const MatrixRef<T>& dictionary) {
  check_dictionary(dictionary, "dictionary");
  require(codes.atoms == dictionary.cols(), "codes", "are for ", codes.atoms,
          " atoms, but the dictionary has ", dictionary.cols());
  check_codes(codes);
  Matrix<T> signals = Matrix<T>::Zero(dictionary.rows(), codes.count());
  for (Index n = 0; n < codes.count(); ++n) {
    for_each_entry(codes, n,
                   [&](Index atom, T weight) { signals.col(n) += weight * dictionary.col(atom); });
  }
  return signals;
}

}  // namespace

Matrix<float> reconstruct(const Codes<float>& codes, const MatrixRef<float>& dictionary) {
  return combine(codes, dictionary);
}

Matrix<double> reconstruct(const Codes<double>& codes, const MatrixRef<double>& dictionary) {
  return combine(codes, dictionary);
}

}  // namespace atomsmith
