#include "learning/algorithms/mod.h"

#include <utility>

#include "learning/updates/least_squares.h"

namespace atomsmith::learning {

template <class T>
void Mod<T>::epoch(const Training<T>& training, Chunks<T>& signals) const {
  State<T>& state = training.state;
  ResidualSums<T> sums =
      code_and_sum(training, signals, signals.signal_count(), training.job, &state.tally);
  least_squares_update(training, std::move(sums), state.dictionary, training.job);
}

template struct Mod<float>;
template struct Mod<double>;

}  // namespace atomsmith::learning
