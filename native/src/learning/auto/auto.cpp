#include "learning/auto/auto.h"

#include <algorithm>

#include "learning/auto/block_structure.h"
#include "learning/auto/schedule.h"
#include "learning/auto/search.h"
#include "learning/auto/step.h"
#include "learning/engine/batches.h"
#include "learning/updates/coding_pass.h"

namespace atomsmith::learning {
namespace {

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
void start_working_atoms(Workspace<T>& work) {
  const Plan& plan = work.plan;
  AutoState<T>& own = work.own;
  // Atoms that are given along with their blocks must keep their places, so there is no search.
  const bool fixed = work.options.given_start && plan.block_size > 1 && !plan.finds_blocks;
  own.phase = fixed ? Phase::kSettling : Phase::kSearching;
  const Index spares = own.searching() ? plan.atoms / 8 + 2 : 0;
  own.working = Matrix<T>::Zero(plan.length, plan.atoms + spares);
  own.working.leftCols(plan.atoms) = work.dictionary;
  own.gram = {};
  work.normalise_working_atoms();
}

template <class T>
void average_into_dictionary(Workspace<T>& work, int merged) {
  const AutoState<T>& own = work.own;
  const double weight = own.searching() ? search_averaging_weight(own.costs)
                                        : settling_averaging_weight(own.settling_steps, merged);
  work.dictionary +=
      static_cast<T>(weight) * (own.working.leftCols(work.plan.atoms) - work.dictionary);
}

template <class T>
void start_settling(Workspace<T>& work) {
  work.own.working = work.dictionary;
  work.normalise_working_atoms();
  work.own.phase = Phase::kSettling;
}

template <class T>
void end_round(Workspace<T>& work, const Job& job) {
  const AutoState<T>& own = work.own;
  const bool search_is_over = own.searching() && end_search_round(work, job);
  update_block_structure(work, job);
  if (search_is_over) start_settling(work);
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
  average_into_dictionary(work, merged);
  if (own.steps % kRoundSteps < merged) end_round(work, job.at_end());
}

/// The steps coded with other atoms, and by other rules, than the caller will use.
template <class T>
void evaluate_on_sample(const Workspace<T>& work, const Job& job) {
  Padded<T> residuals;
  CodingPass<T>(work.dictionary, work.plan.rule, work.blocks, &work.training.state.tally)
      .code(work.evaluation_sample, job, residuals);
}

}  // namespace

template <class T>
void Auto<T>::epoch(const Training<T>& training, Chunks<T>& signals) {
  const Plan& plan = training.plan;
  const Matrix<T> drawn = draw_evaluation_sample(plan, signals);
  const Batch<T> evaluation = Batch<T>::of(drawn, signals.masked());
  Workspace<T> work{training,
                    options,
                    state,
                    evaluation,
                    evaluation.slice(0, sample_size(plan)),
                    static_cast<double>(signals.signal_count())};
  if (state.working.size() == 0) start_working_atoms(work);

  const Index size = stream_batching(plan).size;
  int merged = 1;
  const auto signals_wanted = [&] {
    if (!options.batch_size) {
      merged = steps_to_merge(step_size(work, size / work.signal_count),
                              1.0 * size * plan.length * sizeof(T));
    }
    return merged * size;
  };
  Random random = training.random();
  for_each_minibatch(signals, signals_wanted, random, training.job,
                     [&](const Batch<T>& batches, const Job& job) {
                       const int steps = std::clamp<int>(batches.count / size, 1, merged);
                       take_steps(work, batches, steps, job, nullptr);
                     });

  update_block_structure(work, training.job.at_end());
  if (has_settled(state.steps, state.settling_steps)) state.phase = Phase::kConverged;
  linalg::normalise(work.dictionary, plan.nonnegative_atoms, random);
  evaluate_on_sample(work, training.job.at_end());
}

template <class T>
void Auto<T>::stream(const Training<T>& training, const Batch<T>& recent, Index count) {
  Workspace<T> work{training, options, state, recent, recent, training.state.seen + count};
  if (state.working.size() == 0) start_working_atoms(work);
  take_steps(work, recent.last(count), 1, training.job, &training.state.tally);
  // A stream that ends within its first round has blocks too.
  if (state.steps < kRoundSteps) update_block_structure(work, training.job.at_end());
}

template <class T>
StreamBatching Auto<T>::stream_batching(const Plan& plan) const {
  return {.size = options.batch_size.value_or(3 * plan.atoms),
          .window = options.window.value_or(sample_size(plan))};
}

template struct Auto<float>;
template struct Auto<double>;

}  // namespace atomsmith::learning
