// The default learner: MOD on small random batches, which shake it out of poor minima.
//
// It first searches. An eighth more atoms than were asked for learn together, and after each round
// those that the signals can best do without make way for new ones. When that no longer lowers the
// cost, it settles: the spares go, the steps shrink, and the answer is the mean of its path.

#include <algorithm>
#include <cmath>

#include "kernels/eigen.h"
#include "learning/block_swap.h"
#include "learning/contest.h"
#include "learning/cooling.h"
#include "learning/dictionary.h"
#include "learning/least_squares.h"
#include "learning/regroup.h"
#include "learning/steps.h"

namespace atomsmith {
namespace {

using Eigen::placeholders::all;

constexpr int kRoundSteps = 12;
constexpr int kWarmUpSteps = 2 * kRoundSteps;
constexpr int kLeastSettlingSteps = 12 * kRoundSteps;
constexpr int kMostSwaps = 8;

/// Enough signals for each atom to have about 80 users among them.
Index sample_size(const Plan& plan) {
  return 80 * plan.atoms / std::min<Index>(plan.rule.limits.atoms, 8);
}

template <class T>
class MiniBatchMod {
 public:
  /// `wide` stands for all signals, of which there are `count`; its first `size` do for most work.
  MiniBatchMod(const Training<T>& training, const Batch<T>& wide, Index size, double count)
      : training_(training),
        plan_(training.plan),
        state_(training.state),
        wide_(wide),
        sample_(wide.slice(0, size)),
        count_(count),
        random_(training.random()) {
    if (state_.working.size() > 0) return;
    // Atoms that are given along with their blocks must keep their places.
    state_.settled = training.options.init && plan_.block_size > 1 && !plan_.finds_blocks ? 1 : 0;
    const Index spares = searching() ? plan_.atoms / 8 + 2 : 0;
    state_.working = Matrix<T>::Zero(plan_.length, plan_.atoms + spares);
    state_.working.leftCols(plan_.atoms) = state_.dictionary;
    state_.gram = {};
    make_unit();
  }

  /// How many batches of this size the next call of `learn` may take together.
  [[nodiscard]] int stride(Index size) const {
    return stride_at(temperature(state_.settled, size / count_),
                     1.0 * size * plan_.length * sizeof(T));
  }

  void learn(const Batch<T>& batches, int stride, const Job& job, Tally* tally) {
    update(batches, stride, job, tally);
    if (!searching()) state_.settled += stride;
    const double weight =
        searching() ? following_pace(state_.costs) : 2.0 * stride / (state_.settled + stride - 1);
    state_.dictionary +=
        static_cast<T>(weight) * (state_.working.leftCols(plan_.atoms) - state_.dictionary);
    state_.steps += stride;
    if (state_.steps % kRoundSteps < stride) end_round(job.part(1, 1));
  }

  /// Finds the blocks. If they are given, the atoms move to the places that suit them.
  void organise(const Job& job) {
    if (plan_.block_size <= 1 || !(searching() || plan_.finds_blocks)) return;
    StructureOptions options = training_.options.structure;
    options.block_size = plan_.block_size;
    if (options.proximity == Proximity::kAuto) options.proximity = Proximity::kCosine;
    const std::vector<int> found =
        group_atoms<T>(state_.dictionary, plan_.rule, options, sample_, job);
    if (plan_.finds_blocks) {
      state_.blocks = found;
      return;
    }
    const std::vector<int> from = by_block(found);
    const std::vector<int> to = by_block(state_.blocks);
    state_.working(all, to) = Matrix<T>(state_.working(all, from));
    state_.dictionary(all, to) = Matrix<T>(state_.dictionary(all, from));
  }

 private:
  [[nodiscard]] bool searching() const { return state_.settled == 0; }
  const Lens<T>& lens() { return lens_ ? *lens_ : lens_.emplace(sample_); }
  void make_unit() { normalise(state_.working, training_.options.nonnegative_atoms, random_); }

  [[nodiscard]] Rule rule_at(double temperature) const {
    Rule rule = searching() ? plan_.rule.atom_by_atom() : plan_.rule;
    if (rule.coder == Coder::kLasso) return rule;
    if (state_.steps < kWarmUpSteps && !training_.options.init) {
      // Far from the answer, a greedy code is too erratic to point towards it.
      rule.coder = Coder::kLasso;
      rule.limits.l1 = std::sqrt(rule.limits.penalty);
      return rule;
    }
    if (rule.coder == Coder::kOmp && !rule.limits.nonnegative) rule.coder = Coder::kOrmp;
    if (!searching()) {
      // An atom that takes no more than it would from noise is only pulled astray by the signal.
      rule.limits.penalty = std::max(rule.limits.penalty, 10 * temperature * state_.noise);
    }
    return rule;
  }

  /// Recursive least squares, a batch at a time.
  void update(const Batch<T>& batch, int stride, const Job& job, Tally* tally) {
    const double heat = temperature(state_.settled, batch.count / count_ / stride);
    const Rule rule = rule_at(heat);
    Sums<T> sums(plan_.length, state_.working.cols());
    const bool remembers = state_.gram.size() > 0;
    if (remembers) view(sums.gram) = static_cast<T>(1 - stride * heat / 2) * state_.gram;
    // The lens helps to find the right atoms, but the last word goes to the caller's own error.
    const double error =
        Pass<T>(state_.working, rule, state_.blocks, tally, heat > 0.25 ? lens() : Lens<T>())
            .add(batch, job, sums);
    if (!remembers) view(sums.gram) *= 2;
    state_.gram = view(sums.gram);

    // At full heat WWᵀ holds two batches, so twice the step is all of MOD's. The damping keeps a
    // signal that barely uses an atom from throwing its whole residual at it.
    view(sums.pull) *= 2;
    view(sums.gram).diagonal().array() += static_cast<T>(8 * error / batch.count);
    refit(training_, std::move(sums), state_.working, job);
    make_unit();
  }

  void end_round(const Job& job) {
    if (searching()) replace_losers(job);
    const bool found = searching() && has_levelled(state_.costs);
    if (searching()) keep_best(found, job);
    organise(job);
    if (found) {
      state_.working = state_.dictionary;
      make_unit();
      state_.settled = 1;
    } else if (plan_.block_size > 1 && !state_.costs.empty() && state_.settled == 1 + kRoundSteps) {
      swap_blocks(job);  // One round after the search, the blocks have taken shape.
    }
  }

  /// A rare atom can lose its place by bad luck in the very last rounds.
  void keep_best(bool last_round, const Job& job) {
    const double lowest = std::ranges::min(state_.costs);
    if (state_.costs.back() == lowest) state_.best = state_.dictionary;
    if (!last_round) return;
    // The rounds' costs may be for other signals, as in a stream, so they only raise the question.
    const auto cost = [&](const Matrix<T>& atoms) { return contest_of(atoms, 0, job).cost; };
    if (state_.best.size() > 0 && state_.costs.back() > (1 + kWorthwhileGain) * lowest &&
        cost(state_.best) < cost(state_.dictionary)) {
      state_.dictionary = state_.best;
    }
    state_.best = {};
  }

  Contest contest_of(const Matrix<T>& atoms, Index losers, const Job& job) {
    kernels::Padded<T> seen_atoms;
    kernels::Padded<T> seen_signals;
    return hold_contest<T>(lens().apply(Batch<T>::of(atoms), seen_atoms).matrix(),
                           plan_.rule.atom_by_atom(), {}, lens().apply(sample_, seen_signals),
                           losers, job);
  }

  void replace_losers(const Job& job) {
    const Index spares = state_.working.cols() - plan_.atoms;
    const Contest contest = contest_of(state_.working, spares, job);
    Index winner = plan_.atoms;
    for (const int loser : contest.losers) {
      if (loser >= plan_.atoms) continue;
      while (std::ranges::count(contest.losers, winner) > 0) ++winner;
      state_.dictionary.col(loser) = state_.working.col(loser) = state_.working.col(winner++);
    }
    Matrix<T> newcomers;
    sample_.gather(std::span(contest.worst_served).first(std::min(spares, sample_.count)),
                   newcomers);
    state_.working.rightCols(newcomers.cols()) = newcomers;
    state_.gram = {};
    make_unit();
    state_.costs.push_back(contest.cost);
    state_.noise = contest.noise;
  }

  void swap_blocks(const Job& job) {
    for (int swap = 0; swap < kMostSwaps; ++swap) {
      const std::vector<int> block = swap_block(training_, wide_, state_.working, job);
      if (block.empty()) return;
      state_.dictionary(all, block) = state_.working(all, block);
      state_.gram = {};
      organise(job);
    }
  }

  /// The atoms block by block, the largest blocks first.
  [[nodiscard]] std::vector<int> by_block(const std::vector<int>& labels) const {
    std::vector<int> atoms;
    for (const auto& block : kernels::blocks_by_size(plan_.atoms, labels)) {
      atoms.insert(atoms.end(), block.begin(), block.end());
    }
    return atoms;
  }

  const Training<T>& training_;
  const Plan& plan_;
  State<T>& state_;
  Batch<T> wide_;
  Batch<T> sample_;
  std::optional<Lens<T>> lens_;
  double count_;
  Random random_;
};

}  // namespace

struct Auto {
  template <class T>
  static void epoch(const Training<T>& training, Chunks<T>& signals) {
    const Plan& plan = training.plan;
    State<T>& state = training.state;
    // The same sample each time, so that costs and errors can be compared.
    const Batch<T> spread = signals.read_spread(0);
    std::vector<int> order = Random(training.options.seed).permutation(spread.count);
    order.resize(std::min(spread.count, 2 * sample_size(plan)));
    Matrix<T> drawn;
    spread.gather(order, drawn);
    const Batch<T> sample = Batch<T>::of(drawn, spread.masked);

    MiniBatchMod<T> learner(training, sample, sample_size(plan), signals.signal_count());
    Random random = training.random();
    const Index size = feed(training.options, plan).size;
    int stride = 1;
    const auto next_size = [&] {
      if (!training.options.batch_size) stride = learner.stride(size);
      return stride * size;
    };
    for_each_minibatch(
        signals, next_size, random, training.job, [&](const Batch<T>& batches, const Job& job) {
          learner.learn(batches, std::clamp<int>(batches.count / size, 1, stride), job, nullptr);
        });
    learner.organise(training.job.part(1, 1));
    state.converged = state.settled > std::max(state.steps / 2, kLeastSettlingSteps);

    // The batches were coded with other atoms, and by other rules, than the caller will use.
    normalise(state.dictionary, training.options.nonnegative_atoms, random);
    kernels::Padded<T> residuals;
    Pass<T>(state.dictionary, plan.rule, state.blocks, &state.tally)
        .code(sample, training.job.part(1, 1), residuals);
  }

  template <class T>
  static void stream(const Training<T>& training, const Batch<T>& recent, Index count) {
    MiniBatchMod<T> learner(training, recent, recent.count, training.state.seen + count);
    learner.learn(recent.last(count), 1, training.job, &training.state.tally);
    // A short stream has blocks too.
    if (training.state.steps < kRoundSteps) learner.organise(training.job.part(1, 1));
  }

  static Feed feed(const LearnOptions& options, const Plan& plan) {
    return {.size = options.batch_size.value_or(3 * plan.atoms),
            .window = options.window.value_or(sample_size(plan))};
  }
};

template Steps<float> steps_of<float, Auto>();
template Steps<double> steps_of<double, Auto>();

}  // namespace atomsmith
