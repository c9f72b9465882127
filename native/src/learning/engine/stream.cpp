#include "learning/engine/stream.h"

#include "learning/engine/scale.h"
#include "learning/engine/start.h"

namespace atomsmith::learning {

template <class T>
Stream<T>::Stream(const LearnOptions& options, const Plan& plan, Snapshot<T>& snapshot)
    : options_(options),
      algorithm_(snapshot.algorithm),
      training_{plan, snapshot.state, {}, 1000.0 * plan.atoms},
      batching_(algorithm_.stream_batching(plan)) {}

/// The first atoms and the signals' scale come from the first K signals.
template <class T>
Index Stream<T>::wanted() const {
  const State<T>& state = training_.state;
  return (!state.has_dictionary() ? training_.plan.atoms : batching_.size) - state.waiting;
}

template <class T>
bool Stream<T>::only_stores(Index count) const {
  return count < wanted();
}

template <class T>
void Stream<T>::add(const Batch<T>& signals, const Job& job) {
  State<T>& state = training_.state;
  Index first = 0;
  if (!state.has_dictionary() && state.waiting == 0) {
    // Zeros at the start would only hide the signals' scale.
    while (first < signals.count && !(signals.matrix().col(first).array().abs() > 0).any()) ++first;
    state.seen += static_cast<double>(first);
    state.recent.resize(signals.length, 0);
  }
  while (first < signals.count) {
    const Batch<T> part = signals.slice(first, std::max<Index>(wanted(), 1));
    state.recent.conservativeResize(signals.length, state.recent.cols() + part.count);
    state.recent.rightCols(part.count) = part.matrix();
    state.waiting += static_cast<int>(part.count);
    Job share = job.part(1.0 * first / signals.count, 1.0 * (first + part.count) / signals.count);
    for (; wanted() <= 0; share = share.at_end()) learn_waiting(share);
    first += part.count;
  }
}

template <class T>
void Stream<T>::flush() {
  while (training_.state.waiting > 0 || !training_.state.has_dictionary()) learn_waiting({});
}

/// The ridge and RLS's C are sized for the signals, so they must follow a stream that fades in or
/// out.
template <class T>
void Stream<T>::follow_scale(const Batch<T>& recent) {
  constexpr double kJump = 100;
  State<T>& state = training_.state;
  const double energy = recent.count >= 16 ? typical_energy(recent) : 0;
  const bool risen = energy > kJump * state.energy;
  if (auto* rls = algorithm_.template state_if<RlsState<T>>(); risen && rls != nullptr) *rls = {};
  if (risen || (energy > 0 && energy < state.energy / kJump)) state.energy = energy;
}

template <class T>
void Stream<T>::learn_waiting(const Job& job) {
  State<T>& state = training_.state;
  if (!state.has_dictionary()) {
    const Signals<T> first(state.recent, state.recent.array().isNaN());
    Chunks<T> chunks(first);
    start(options_, training_, chunks);
    return;
  }

  const Index count = std::min<Index>(batching_.size, state.waiting);
  const Index end = state.recent.cols() - state.waiting + count;
  Batch<T> recent =
      Batch<T>::of(state.recent.leftCols(end)).last(std::max(batching_.window, count));
  recent.masked = recent.matrix().hasNaN();
  follow_scale(recent);
  training_.job = job;
  algorithm_.stream(training_, recent, count);
  state.seen += static_cast<double>(count);
  state.waiting -= static_cast<int>(count);
  state.recent = Matrix<T>(state.recent.rightCols(state.waiting + std::min(batching_.window, end)));
}

template class Stream<float>;
template class Stream<double>;

}  // namespace atomsmith::learning
