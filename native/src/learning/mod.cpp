// The method of optimal directions of Engan, Aase and Husøy: the PURE-DLA paper's Algorithm 1.

#include "learning/algorithms.h"
#include "learning/least_squares.h"

namespace atomsmith {

template <class T>
void mod_epoch(const Training<T>& training, Chunks<T>& signals) {
  State<T>& state = training.state;
  refit(training, sum_over(training, signals, signals.signal_count(), training.job, &state.tally),
        state.dictionary, training.job);
}

template void mod_epoch(const Training<float>&, Chunks<float>&);
template void mod_epoch(const Training<double>&, Chunks<double>&);

}  // namespace atomsmith
