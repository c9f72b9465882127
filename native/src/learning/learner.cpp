#include <cmath>
#include <numeric>

#include "atomsmith/error.h"
#include "atomsmith/learn.h"
#include "base/check.h"
#include "learning/checkpoint.h"
#include "learning/dictionary.h"
#include "learning/scale.h"
#include "learning/start.h"
#include "learning/stream.h"

namespace atomsmith {

template <class T>
struct Learner<T>::Impl : Checkpoint<T> {
  using Checkpoint<T>::options;
  using Checkpoint<T>::state;

  [[nodiscard]] const Algorithm<T>& algorithm() const {
    return find_algorithm<T>(options.algorithm);
  }
  [[nodiscard]] bool stops_itself() const { return !options.epochs && algorithm().stops_itself; }
  [[nodiscard]] int epochs() const { return options.epochs.value_or(kDefaultEpochs); }

  /// Of the signals so far, or 0.
  [[nodiscard]] Index length() const {
    return std::max(state.dictionary.rows(), state.recent.rows());
  }

  [[nodiscard]] Plan plan_for(const Chunks<T>& signals) const {
    const Index known = length();
    require(known == 0 || known == signals.length(), "signals",
            "must have the length of the earlier ones, ", known, ", but have length ",
            signals.length());
    return {options, signals.length()};
  }

  /// The share of all learning that so many epochs are. Without a known end, it only nears 1.
  [[nodiscard]] double share(double done) const {
    return stops_itself() ? done / (done + 10) : std::min(done / std::max(epochs(), 1), 1.0);
  }

  [[nodiscard]] Stream<T> stream(const Plan& plan, State<T>& of) const {
    if (algorithm().steps().stream == nullptr) {
      std::string problem =
          options.algorithm + " needs all signals at once. These learn from a stream:";
      for (const AlgorithmInfo& row : algorithms()) problem += row.streams ? " " + row.name : "";
      refuse("algorithm", problem);
    }
    return {{options, plan, of, {}, 1000.0 * plan.atoms}, algorithm().steps()};
  }

  /// A copy of the state, in which no signal waits.
  [[nodiscard]] State<T> caught_up() const {
    State<T> copy = state;
    if (copy.recent.rows() > 0) stream({options, length()}, copy).flush();
    return copy;
  }

  /// No state is kept that a checkpoint could not bring back.
  static void require_finite(const State<T>& of) {
    for (const auto* matrix :
         {&of.dictionary, &of.inverse, &of.gram, &of.pull, &of.working, &of.best}) {
      if (!std::isfinite((*matrix * T{0}).sum()))
        throw Error("learning diverged: its state is no longer finite");
    }
  }

  void make_unit(State<T>& of) const {
    require_finite(of);
    Random random(options.seed);
    normalise(of.dictionary, options.nonnegative_atoms, random);
  }

  /// Starts learning if that is still to do, and runs an epoch if asked to `learn`.
  void advance(Chunks<T>& signals, const Execution& execution, bool learn) {
    const Plan plan = plan_for(signals);
    const auto count = static_cast<double>(signals.signal_count());
    require(count > 0, "signals", "must not be empty");
    const auto done = static_cast<double>(state.history.size());
    const Job job = Job(execution, "learning").part(share(done), share(done + 1));

    State<T> next = caught_up();
    const Training<T> training{options, plan, next, job, count * std::max(epochs(), 1)};
    if (next.history.empty()) check_scale(signals, next.dictionary.size() > 0);
    if (next.dictionary.size() == 0) start(training, signals);
    if (learn) {
      next.recent = next.inverse = {};
      next.tally = {.uses = std::vector<double>(plan.atoms)};
      algorithm().steps().epoch(training, signals);
      make_unit(next);
      next.seen += count;
      const Tally& tally = next.tally;
      next.history.push_back(
          {.epoch = static_cast<int>(done) + 1,
           .error = std::sqrt(tally.squared_error / std::max(tally.values, 1.0)),
           .sparsity = std::reduce(tally.uses.begin(), tally.uses.end()) / tally.signals});
    }
    state = std::move(next);
  }

  [[nodiscard]] bool done() const {
    return stops_itself() ? state.converged : std::ssize(state.history) >= epochs();
  }

  void announce(const Execution& execution) const {
    const EpochReport& last = state.history.back();
    Job(execution, "learning").report(done() ? 1 : share(last.epoch), last.epoch, last.error);
  }

  [[nodiscard]] State<T> finished() const {
    State<T> now = caught_up();
    require(now.dictionary.size() > 0, "signals", "must be given before there is a dictionary");
    // A stream's atoms are only near unit norm. An epoch's are left as they are, to the bit.
    if (now.recent.rows() > 0) make_unit(now);
    return now;
  }
};

template <class T>
Learner<T>::Learner(const LearnOptions& options) : impl_(std::make_unique<Impl>()) {
  check_options(options);
  impl_->options = options;
}

template <class T>
Learner<T>::Learner(Learner&&) noexcept = default;
template <class T>
Learner<T>& Learner<T>::operator=(Learner&&) noexcept = default;
template <class T>
Learner<T>::~Learner() = default;

template <class T>
EpochReport Learner<T>::step(const Signals<T>& signals, const Execution& execution) {
  Chunks<T> chunks(signals);
  impl_->advance(chunks, execution, true);
  impl_->announce(execution);
  return impl_->state.history.back();
}

template <class T>
void Learner<T>::fit(const Signals<T>& signals, const Execution& execution) {
  Chunks<T> chunks(signals);
  if (done()) impl_->advance(chunks, execution, false);
  while (!done()) {
    impl_->advance(chunks, execution, true);
    impl_->announce(execution);
  }
}

template <class T>
void Learner<T>::partial_fit(const Signals<T>& chunk, const Execution& execution) {
  Chunks<T> chunks(chunk);
  const Plan plan = impl_->plan_for(chunks);
  // A signal that waits is learned from again by every call, so it must never be the one to fail.
  check_scale(chunks, impl_->state.dictionary.size() + impl_->state.waiting > 0);
  const auto feed = [&](State<T>& state) {
    Stream<T> stream = impl_->stream(plan, state);
    for_each_batch(chunks, 0, chunk.count(), Job(execution, "learning"),
                   [&](const Batch<T>& batch, const Job& job) { stream.add(batch, job); });
  };
  // Putting one checked batch aside cannot fail halfway, so it needs no copy to fall back on.
  if (chunks.size() == 1 && impl_->stream(plan, impl_->state).only_stores(chunk.count())) {
    feed(impl_->state);
    return;
  }
  State<T> next = impl_->state;
  feed(next);
  Impl::require_finite(next);
  impl_->state = std::move(next);
}

template <class T>
bool Learner<T>::started() const {
  return impl_->length() > 0;
}

template <class T>
bool Learner<T>::done() const {
  return impl_->done();
}

template <class T>
const LearnOptions& Learner<T>::options() const {
  return impl_->options;
}

template <class T>
void Learner<T>::set_epochs(int epochs) {
  require_at_least("epochs", epochs, 0);
  impl_->options.epochs = epochs;
}

template <class T>
Matrix<T> Learner<T>::dictionary() const {
  return impl_->finished().dictionary;
}

template <class T>
Learned<T> Learner<T>::result() const {
  State<T> state = impl_->finished();
  std::vector<double> usage = std::move(state.tally.uses);
  usage.resize(state.dictionary.cols());
  for (double& share : usage) share /= std::max(state.tally.signals, 1.0);
  const StopReason reason = impl_->stops_itself() ? StopReason::kConverged : StopReason::kEpochs;
  return {.dictionary = state.dictionary,
          .blocks = std::move(state.blocks),
          .algorithm = impl_->options.algorithm,
          .history = std::move(state.history),
          .stop_reason = done() ? reason : StopReason::kRunning,
          .usage = std::move(usage),
          .coherence = coherence(state.dictionary),
          .signals_seen = state.seen};
}

template <class T>
std::vector<std::uint8_t> Learner<T>::save() const {
  return write_checkpoint<T>(*impl_);
}

template <class T>
Learner<T> Learner<T>::load(std::span<const std::uint8_t> checkpoint) {
  Checkpoint<T> stored = read_checkpoint<T>(checkpoint);
  Learner learner(stored.options);
  learner.impl_->state = std::move(stored.state);
  return learner;
}

template class Learner<float>;
template class Learner<double>;

namespace {

template <class T>
Learned<T> run(const Signals<T>& signals, const LearnOptions& options, const Execution& execution) {
  Learner<T> learner(options);
  learner.fit(signals, execution);
  return learner.result();
}

}  // namespace

Learned<float> learn(const Signals<float>& signals, const LearnOptions& options,
                     const Execution& execution) {
  return run(signals, options, execution);
}

Learned<double> learn(const Signals<double>& signals, const LearnOptions& options,
                      const Execution& execution) {
  return run(signals, options, execution);
}

}  // namespace atomsmith
