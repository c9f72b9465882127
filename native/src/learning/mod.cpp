// The method of optimal directions of Engan, Aase and Husøy: the PURE-DLA paper's Algorithm 1.

#include "learning/least_squares.h"
#include "learning/steps.h"

namespace atomsmith {

struct Mod {
  template <class T>
  static void epoch(const Training<T>& training, Chunks<T>& signals) {
    State<T>& state = training.state;
    refit(training, sum_over(training, signals, signals.signal_count(), training.job, &state.tally),
          state.dictionary, training.job);
  }
};

template Steps<float> steps_of<float, Mod>();
template Steps<double> steps_of<double, Mod>();

}  // namespace atomsmith
