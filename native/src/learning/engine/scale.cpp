#include "learning/engine/scale.h"

#include "base/check.h"
#include "base/quantile.h"
#include "learning/engine/batches.h"

namespace atomsmith::learning {
namespace {

/// Norms from its reciprocal to it are safe.
template <class T>
constexpr double kRange = std::is_same_v<T, float> ? 1e12 : 1e100;

template <class T>
bool is_in_range(double energy) {
  return energy >= 1 / (kRange<T> * kRange<T>);
}

}  // namespace

template <class T>
void check_scale(Chunks<T>& signals, bool may_fade) {
  Index number = 0;
  bool in_range = may_fade;
  bool all_zero = true;
  for_each_batch(signals, 0, signals.signal_count(), {}, [&](const Batch<T>& batch, const Job&) {
    for (Index n = 0; n < batch.count; ++n, ++number) {
      const double energy = energy_of(batch, n);
      require(energy <= kRange<T> * kRange<T>, "signals", "must have norms of at most ", kRange<T>,
              " to be learned from in this precision, but signal ", number,
              " is larger; rescale them");
      in_range = in_range || is_in_range<T>(energy);
      all_zero = all_zero && !(batch.matrix().col(n).array().abs() > 0).any();
    }
  });
  require(in_range || all_zero, "signals", "must have norms that reach ", 1 / kRange<T>,
          " to be learned from in this precision, but are all smaller; rescale them");
}

template <class T>
double typical_energy(const Batch<T>& signals) {
  std::vector<double> energies;
  for (Index n = 0; n < signals.count; ++n) {
    if (const double energy = energy_of(signals, n); is_in_range<T>(energy))
      energies.push_back(energy);
  }
  if (energies.empty()) return 0;
  const double outlier = 1000 * quantile(energies, 0.9);
  double total = 0;
  for (const double energy : energies) total += energy <= outlier ? energy : 0;
  return total / static_cast<double>(energies.size());
}

template void check_scale(Chunks<float>&, bool);
template void check_scale(Chunks<double>&, bool);
template double typical_energy(const Batch<float>&);
template double typical_energy(const Batch<double>&);

}  // namespace atomsmith::learning
