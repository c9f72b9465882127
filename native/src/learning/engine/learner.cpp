#include <cmath>
#include <numeric>

#include "atomsmith/describe.h"
#include "atomsmith/error.h"
#include "atomsmith/learn.h"
#include "base/check.h"
#include "base/crc32.h"
#include "learning/engine/batches.h"
#include "learning/engine/checkpoint.h"
#include "learning/engine/holdout.h"
#include "learning/engine/options.h"
#include "learning/engine/scale.h"
#include "learning/engine/start.h"
#include "learning/engine/stream.h"
#include "linalg/inner_products.h"
#include "linalg/orthonormal.h"

namespace atomsmith {

using namespace learning;

namespace {

/// Of every learner that does not stop by itself, unless the options say otherwise.
constexpr int kDefaultEpochs = 20;

/// No state is kept that a checkpoint could not bring back.
template <class T>
void require_finite(const Snapshot<T>& snapshot) {
  const auto check = []<class Field>(const char* /*name*/, const Field& value, const char*) {
    if constexpr (std::same_as<Field, Matrix<T>>) {
      if (!std::isfinite((value * T{0}).sum())) {
        throw Error("learning diverged: its state is no longer finite");
      }
    }
  };
  check("", snapshot.state.dictionary, "");
  read_fields(snapshot.algorithm, check);
}

template <class T>
std::uint32_t fingerprint_of(const Signals<T>& signals) {
  Chunks<T> chunks(signals);
  std::uint32_t crc = 0;
  for_each_batch(chunks, 0, signals.count(), {}, [&](const Batch<T>& batch, const Job& /*job*/) {
    for (Index n = 0; n < batch.count; ++n) {
      crc = crc32(
          {reinterpret_cast<const std::uint8_t*>(batch.signal(n)), batch.length * sizeof(T)}, crc);
    }
  });
  return crc;
}

/// With every code empty, no atom can ever move.
template <class T>
void require_some_code(const Training<T>& training, Chunks<T>& signals) {
  const Tally& tally = training.state.tally;
  const double l1 = training.plan.rule.stop.l1;
  if (l1 == 0 || tally.squared_error == 0 || std::ranges::max(tally.uses) > 0) return;
  double largest = 0;
  for_each_batch(signals, 0, signals.signal_count(), {}, [&](const Batch<T>& batch, const Job&) {
    for (Index n = 0; n < batch.count; ++n) largest = std::max(largest, energy_of(batch, n));
  });
  require(l1 < std::sqrt(largest), "l1", "must be below ", std::sqrt(largest),
          ", the largest norm of a signal, or every code is empty, but is ", l1);
}

EpochReport report_of(const Tally& tally, int epoch) {
  return {.epoch = epoch,
          .error = tally.error(),
          .sparsity = std::reduce(tally.uses.begin(), tally.uses.end()) / tally.signals};
}

}  // namespace

/// Every step works on a copy of the snapshot, and keeps the copy only if it returns.
template <class T>
struct Learner<T>::Impl : Checkpoint<T> {
  using Checkpoint<T>::options;
  using Checkpoint<T>::snapshot;

  [[nodiscard]] const State<T>& state() const { return snapshot.state; }
  [[nodiscard]] int epochs() const { return options.epochs.value_or(kDefaultEpochs); }
  [[nodiscard]] bool stops_itself() const {
    return !options.epochs && snapshot.algorithm.converged().has_value();
  }

  [[nodiscard]] bool done() const {
    return stops_itself() ? snapshot.algorithm.converged() == true
                          : std::ssize(state().history) >= epochs();
  }

  /// The share of all learning that so many epochs are. Without a known end, it only nears 1.
  [[nodiscard]] double share(double done) const {
    return stops_itself() ? done / (done + 10) : std::min(done / std::max(epochs(), 1), 1.0);
  }

  [[nodiscard]] Plan plan_for(const Chunks<T>& signals) const {
    const Index known = state().length();
    require(known == 0 || known == signals.length(), "signals",
            "must have the length of the earlier ones, ", known, ", but have length ",
            signals.length());
    return {options, signals.length()};
  }

  /// A copy of the snapshot, in which no signal of a stream waits.
  [[nodiscard]] Snapshot<T> caught_up() const {
    Snapshot<T> copy = snapshot;
    if (state().recent.rows() > 0) Stream<T>(options, {options, state().length()}, copy).flush();
    return copy;
  }

  void normalise_atoms(Snapshot<T>& of) const {
    require_finite(of);
    Random random(options.seed);
    linalg::normalise(of.state.dictionary, options.nonnegative_atoms, random);
  }

  /// Starts learning if that is still to do, and runs an epoch if asked to `learn`.
  void advance(const Signals<T>& all, Split<T>& split, const Execution& execution, bool learn) {
    Chunks<T>& signals = split.training;
    const Plan plan = plan_for(signals);
    const auto count = static_cast<double>(signals.signal_count());
    require(count > 0, "signals", "must not be empty");
    const auto finished = static_cast<int>(state().history.size());
    const Job job = Job(execution, "learning").part(share(finished), share(finished + 1));
    if (state().length() == 0) notify_of_idle_options(options, plan, false, job);

    Snapshot<T> next = caught_up();
    State<T>& shared = next.state;
    const Training<T> training{plan, shared, job, count * std::max(epochs(), 1)};
    if (shared.history.empty()) check_scale(signals, shared.has_dictionary());
    if (!shared.fingerprint && finished == 0) shared.fingerprint = fingerprint_of(all);
    if (!shared.has_dictionary()) start(options, training, signals);
    if (learn) {
      shared.recent = {};
      shared.tally = {.uses = std::vector<double>(plan.atoms)};
      next.algorithm.epoch(training, signals);
      if (finished == 0) require_some_code(training, signals);
      normalise_atoms(next);
      shared.seen += count;
      EpochReport& report = shared.history.emplace_back(report_of(shared.tally, finished + 1));
      if (split.held_out) report.holdout_error = error_on(training, *split.held_out, job.at_end());
    }
    snapshot = std::move(next);
  }

  void announce(const Execution& execution) const {
    const EpochReport& last = state().history.back();
    Job(execution, "learning").report(done() ? 1 : share(last.epoch), last.epoch, last.error);
  }

  /// The state as a result shows it.
  [[nodiscard]] State<T> presented() const {
    Snapshot<T> now = caught_up();
    require(now.state.has_dictionary(), "signals", "must be given before there is a dictionary");
    // A stream's atoms are only near unit norm. An epoch's are left as they are, to the bit.
    if (now.state.recent.rows() > 0) normalise_atoms(now);
    return std::move(now.state);
  }
};

template <class T>
Learner<T>::Learner(const LearnOptions& options) {
  check_options(options);
  impl_ = std::make_unique<Impl>(Impl{{options, {{}, Algorithm<T>(options)}}});
}

template <class T>
Learner<T>::Learner(Learner&&) noexcept = default;
template <class T>
Learner<T>& Learner<T>::operator=(Learner&&) noexcept = default;
template <class T>
Learner<T>::~Learner() = default;

template <class T>
EpochReport Learner<T>::step(const Signals<T>& signals, const Execution& execution) {
  Split<T> split = split_off(signals, options().holdout);
  impl_->advance(signals, split, execution, true);
  impl_->announce(execution);
  return impl_->state().history.back();
}

template <class T>
void Learner<T>::fit(const Signals<T>& signals, const Execution& execution) {
  Split<T> split = split_off(signals, options().holdout);
  if (done()) impl_->advance(signals, split, execution, false);
  while (!done()) {
    impl_->advance(signals, split, execution, true);
    impl_->announce(execution);
  }
}

template <class T>
void Learner<T>::partial_fit(const Signals<T>& chunk, const Execution& execution) {
  Chunks<T> chunks(chunk);
  const Plan plan = impl_->plan_for(chunks);
  const Job job(execution, "learning");
  // A signal that waits is learned from again by every call, so it must never be the one to fail.
  check_scale(chunks, impl_->state().has_dictionary() || impl_->state().waiting > 0);
  const bool only_stores = Stream<T>(options(), plan, impl_->snapshot).only_stores(chunk.count());
  if (!started()) notify_of_idle_options(options(), plan, true, job);
  const auto learn_into = [&](Snapshot<T>& snapshot) {
    Stream<T> stream(options(), plan, snapshot);
    for_each_batch(chunks, 0, chunk.count(), job,
                   [&](const Batch<T>& batch, const Job& part) { stream.add(batch, part); });
  };
  // Putting one checked batch aside cannot fail halfway, so it needs no copy to fall back on.
  if (chunks.size() == 1 && only_stores) {
    learn_into(impl_->snapshot);
    return;
  }
  Snapshot<T> next = impl_->snapshot;
  learn_into(next);
  require_finite(next);
  impl_->snapshot = std::move(next);
}

template <class T>
bool Learner<T>::started() const {
  return impl_->state().length() > 0;
}

template <class T>
bool Learner<T>::done() const {
  return impl_->done();
}

template <class T>
bool Learner<T>::began_with(const Signals<T>& signals) const {
  const std::optional<std::uint32_t> known = impl_->state().fingerprint;
  return !known || *known == fingerprint_of(signals);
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
  return impl_->presented().dictionary;
}

template <class T>
Learned<T> Learner<T>::result() const {
  State<T> state = impl_->presented();
  std::vector<double> usage = std::move(state.tally.uses);
  usage.resize(state.dictionary.cols());
  for (double& share : usage) share /= std::max(state.tally.signals, 1.0);
  const StopReason reason = impl_->stops_itself() ? StopReason::kConverged : StopReason::kEpochs;
  const auto holdout_error =
      state.history.empty() ? std::nullopt : state.history.back().holdout_error;
  return {.dictionary = state.dictionary,
          .blocks = std::move(state.blocks),
          .algorithm = impl_->options.algorithm,
          .history = std::move(state.history),
          .stop_reason = done() ? reason : StopReason::kRunning,
          .usage = std::move(usage),
          .coherence = linalg::coherence(state.dictionary),
          .signals_seen = state.seen,
          .holdout_error = holdout_error};
}

template <class T>
std::vector<std::uint8_t> Learner<T>::save() const {
  return write_checkpoint<T>(*impl_);
}

template <class T>
Learner<T> Learner<T>::load(std::span<const std::uint8_t> checkpoint) {
  Checkpoint<T> stored = read_checkpoint<T>(checkpoint);
  Learner learner(stored.options);
  learner.impl_->snapshot = std::move(stored.snapshot);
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
