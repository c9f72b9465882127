#include "learning/auto/auto.h"

#include <algorithm>

#include "learning/auto/block_structure.h"
#include "learning/auto/outliers.h"
#include "learning/auto/schedule.h"
#include "learning/auto/search.h"
#include "learning/auto/selection.h"
#include "learning/auto/step.h"
#include "learning/engine/batches.h"
#include "learning/updates/coding_pass.h"
#include "learning/updates/least_squares.h"

namespace atomsmith::learning {
namespace {

/// For each new signal of a stream, so many past ones are learned from again.
constexpr Index kReplays = 4;

/// Enough signals for each atom to be used by about 80 of them.
Index sample_size(const Plan& plan) {
  return 80 * plan.atoms / std::min<Index>(plan.rule.stop.atoms, 8);
}

/// The same signals in each epoch, so that costs and errors can be compared.
template <class T>
Matrix<T> draw_evaluation_sample(const Plan& plan, Chunks<T>& signals) {
  const Batch<T> spread = signals.read_spread(0);
  std::vector<int> order = Random(plan.seed).permutation(spread.count);
  order.resize(std::min(spread.count, 2 * sample_size(plan)));
  Matrix<T> drawn;
  spread.gather(order, drawn);
  return drawn;
}

/// The spares start as zeros, which normalising replaces by random atoms.
template <class T>
void start_phase(Workspace<T>& work, Phase phase) {
  const Plan& plan = work.plan;
  AutoState<T>& own = work.own;
  own.phase = phase;
  own.settling_steps = 0;
  own.settling_costs.clear();
  if (own.searching()) own.costs.clear();
  own.working =
      Matrix<T>::Zero(plan.length, plan.atoms + (own.searching() ? plan.atoms / 8 + 2 : 0));
  own.working.leftCols(plan.atoms) = own.mean;
  own.gram = {};
  work.normalise_working_atoms();
}

template <class T>
void start_if_new(Workspace<T>& work) {
  if (work.own.mean.size() == 0) work.own.mean = work.training.state.dictionary;
  if (work.own.working.size() > 0) return;
  // Atoms that are given along with their blocks must keep their places, so there is no search.
  const bool fixed =
      work.options.given_start && work.plan.block_size > 1 && !work.plan.finds_blocks;
  start_phase(work, fixed ? Phase::kSettling : Phase::kSearching);
}

template <class T>
void average_working_atoms(Workspace<T>& work, int merged) {
  const AutoState<T>& own = work.own;
  const double weight = own.searching() ? search_averaging_weight(own.costs)
                                        : settling_averaging_weight(own.settling_steps, merged);
  work.own.mean += static_cast<T>(weight) * (own.working.leftCols(work.plan.atoms) - work.own.mean);
}

template <class T>
void end_round(Workspace<T>& work, const Job& job) {
  const AutoState<T>& own = work.own;
  const bool search_is_over = own.searching() && end_search_round(work, job);
  update_block_structure(work, job);
  // A search with ORMP finds better atoms, unless they are of no use to the caller's coder.
  // Settling only refines them, so there a small loss is enough to switch.
  if (own.searching() && own.steps == kWarmUpSteps + kRoundSteps) {
    switch_coder_if_worse(work, 1.5, job);
  }
  if (search_is_over) {
    switch_coder_if_worse(work, 1.05, job);
    start_phase(work, Phase::kSettling);
  }
  // One round after a search, the blocks have taken shape.
  const bool has_searched = !own.costs.empty();
  if (work.plan.block_size > 1 && has_searched && own.settling_steps == kRoundSteps) {
    swap_blocks(work, job);
  }
}

/// The body of the main loop: `merged` steps as one, on that many mini-batches.
template <class T>
void take_steps(Workspace<T>& work, const Batch<T>& batches, int merged, const Job& job,
                Tally* tally) {
  AutoState<T>& own = work.own;
  update_working_atoms(work, batches, merged, job, tally);
  own.steps += merged;
  if (!own.searching()) own.settling_steps += merged;
  average_working_atoms(work, merged);
  if (own.steps % kRoundSteps < merged) end_round(work, job.at_end());
}

/// The steps coded with other atoms, and by other rules, than the caller will use.
template <class T>
void evaluate_on_sample(const Workspace<T>& work, const Batch<T>& sample, const Job& job) {
  Padded<T> residuals;
  CodingPass<T>(work.training.state.dictionary, work.plan.rule, work.blocks,
                &work.training.state.tally)
      .code(sample, job, residuals);
}

/// With under two signals for each atom, a search would only learn them by heart. The start is K of
/// them, and least squares moves those just far enough to serve the others too.
template <class T>
bool has_few_signals(const Workspace<T>& work) {
  return work.options.starts_from_signals && work.plan.rule.coder != Coder::kLasso &&
         work.plan.block_size <= 1 && work.signal_count < 2.0 * work.plan.atoms;
}

template <class T>
void refine_start(Workspace<T>& work, Random& random) {
  const Training<T>& training = work.training;
  AutoState<T>& own = work.own;
  if (own.searching()) start_phase(work, Phase::kSettling);
  ResidualSums<T> sums(work.plan.length, work.plan.atoms);
  const double cost = CodingPass<T>(own.mean, work.plan.rule, {}, nullptr)
                          .add(work.evaluation_sample, training.job, sums) /
                      work.signal_count;
  least_squares_update(training, std::move(sums), own.mean, training.job.at_end());
  linalg::normalise(own.mean, work.plan.nonnegative_atoms, random);
  training.state.dictionary = own.working = own.mean;
  if (!own.settling_costs.empty() && cost >= (1 - kWorthwhileGain) * own.settling_costs.back()) {
    own.phase = Phase::kConverged;
  }
  own.settling_costs.push_back(cost);
}

template <class T>
Matrix<T> with_replays(const Batch<T>& arrived, std::span<const int> chosen, const Batch<T>& past,
                       Random& random) {
  Matrix<T> mixed;
  arrived.gather(chosen, mixed);
  const Index count = mixed.cols();
  mixed.conservativeResize(Eigen::NoChange, (1 + kReplays) * count);
  for (Index n = count; n < mixed.cols(); ++n)
    mixed.col(n) = past.matrix().col(random.below(past.count));
  return mixed;
}

/// New kinds of signal raise the cost on the reservoir, and call for new atoms.
template <class T>
void search_again_if_changed(Workspace<T>& work, const Job& job) {
  std::vector<double>& costs = work.own.settling_costs;
  const double cost = mean_cost(work, work.own.mean, work.plan.rule, work.sample, job);
  costs = {costs.empty() ? cost : std::min(cost, costs.back())};
  if (cost > 1.1 * costs.back()) start_phase(work, Phase::kSearching);
}

}  // namespace

template <class T>
void Auto<T>::epoch(const Training<T>& training, Chunks<T>& signals) {
  const Plan& plan = training.plan;
  const Matrix<T> drawn = draw_evaluation_sample(plan, signals);
  const Batch<T> as_given = Batch<T>::of(drawn, signals.masked());
  const double limit = energy_limit(as_given);
  Matrix<T> sample_storage;
  const Batch<T> sample = limited(as_given, limit, sample_storage);
  Workspace<T> work{training,
                    options,
                    state,
                    sample,
                    sample.slice(0, sample_size(plan)),
                    static_cast<double>(signals.signal_count())};
  state.reservoir = {};
  start_if_new(work);
  Random random = training.random();
  if (has_few_signals(work)) {
    refine_start(work, random);
    evaluate_on_sample(work, as_given, training.job.at_end());
    return;
  }

  const Index size = stream_batching(plan).size;
  int merged = 1;
  const auto signals_wanted = [&] {
    if (!options.batch_size) {
      merged = steps_to_merge(step_size(work, size / work.signal_count),
                              1.0 * size * plan.length * sizeof(T));
    }
    return merged * size;
  };
  for_each_minibatch(signals, signals_wanted, random, training.job,
                     [&](const Batch<T>& batches, const Job& job) {
                       const int steps = std::clamp<int>(batches.count / size, 1, merged);
                       Matrix<T> storage;
                       take_steps(work, limited(batches, limit, storage), steps, job, nullptr);
                     });

  update_block_structure(work, training.job.at_end());
  linalg::normalise(state.mean, plan.nonnegative_atoms, random);
  select_dictionary(work, training.job.at_end());
  if (has_converged(state.steps, state.settling_steps, state.settling_costs,
                    1e-8 * training.state.energy)) {
    state.phase = Phase::kConverged;
  }
  evaluate_on_sample(work, as_given, training.job.at_end());
}

template <class T>
void Auto<T>::stream(const Training<T>& training, const Batch<T>& recent, Index count) {
  const Plan& plan = training.plan;
  Random random(plan.seed + 1, static_cast<std::uint64_t>(training.state.seen));
  const Batch<T> arrived = recent.last(count);
  const std::vector<int> heard =
      state.reservoir.add(arrived, options.window.value_or(sample_size(plan)), random);
  if (heard.empty()) return;

  const Batch<T> kept = state.reservoir.batch();
  const Matrix<T> mixed = with_replays(arrived, heard, kept, random);

  const double limit = energy_limit(kept);
  Matrix<T> sample_storage;
  Matrix<T> storage;
  const Batch<T> sample = limited(kept, limit, sample_storage);
  Workspace<T> work{training,
                    options,
                    state,
                    sample,
                    sample.slice(0, sample_size(plan)),
                    state.reservoir.offered};
  start_if_new(work);
  take_steps(work, limited(Batch<T>::of(mixed, mixed.hasNaN()), limit, storage), 1, training.job,
             &training.state.tally);
  // A stream that ends within its first round has blocks too.
  if (state.steps < kRoundSteps) update_block_structure(work, training.job.at_end());
  if (state.steps % kRoundSteps == 0 && !state.searching() && plan.block_size <= 1) {
    search_again_if_changed(work, training.job.at_end());
  }
  training.state.dictionary = state.mean;
  state.sample_energy = -1;
}

template <class T>
StreamBatching Auto<T>::stream_batching(const Plan& plan) const {
  return {.size = options.batch_size.value_or(3 * plan.atoms)};
}

template struct Auto<float>;
template struct Auto<double>;

}  // namespace atomsmith::learning
