#include "learning/auto/outliers.h"

#include <cmath>
#include <limits>

#include "base/quantile.h"
#include "learning/engine/scale.h"

namespace atomsmith::learning {

template <class T>
double energy_limit(const Batch<T>& sample) {
  std::vector<double> energies;
  for (Index n = 0; n < sample.count; ++n) {
    if (const double energy = energy_of(sample, n); energy > 0) energies.push_back(energy);
  }
  return energies.empty() ? std::numeric_limits<double>::infinity() : 4 * quantile(energies, 0.97);
}

template <class T>
Batch<T> limited(const Batch<T>& signals, double limit, Matrix<T>& storage) {
  bool copied = false;
  for (Index n = 0; n < signals.count; ++n) {
    const double energy = energy_of(signals, n);
    if (energy <= limit) continue;
    if (!std::exchange(copied, true)) storage = signals.matrix();
    storage.col(n) *= static_cast<T>(std::sqrt(limit / energy));
  }
  return copied ? Batch<T>::of(storage, signals.masked) : signals;
}

template double energy_limit(const Batch<float>&);
template double energy_limit(const Batch<double>&);
template Batch<float> limited(const Batch<float>&, double, Matrix<float>&);
template Batch<double> limited(const Batch<double>&, double, Matrix<double>&);

}  // namespace atomsmith::learning
