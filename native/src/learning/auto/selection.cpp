#include "learning/auto/selection.h"

#include <algorithm>
#include <cmath>

#include "learning/auto/backward_elimination.h"
#include "learning/auto/schedule.h"
#include "learning/updates/coding_pass.h"
#include "simd/eigen.h"

namespace atomsmith::learning {
namespace {

/// What a learned dictionary must cost on the training signals, at most, to beat the start on
/// unseen ones.
///
/// K atoms that are fitted to N signals code those better than others, by about (1 − K/N)²: the
/// generalised cross-validation of Craven and Wahba (1979). That matters where the start is K of
/// the signals, which is hard to beat when there are few more. The lasso's shrinkage keeps it from
/// fitting them so closely.
template <class T>
double cost_to_beat_start(const Workspace<T>& work, const Job& job) {
  const double cost =
      mean_cost(work, work.training.state.dictionary, work.plan.rule, work.evaluation_sample, job);
  const bool fitted = work.options.starts_from_signals && work.plan.rule.coder != Coder::kLasso;
  return fitted ? cost * std::pow(std::max(1 - work.plan.atoms / work.signal_count, 0.0), 2) : cost;
}

}  // namespace

template <class T>
double mean_cost(const Workspace<T>& work, const Matrix<T>& atoms, const Rule& rule,
                 const Batch<T>& signals, const Job& job) {
  Padded<T> residuals;
  const Codes<T> codes =
      CodingPass<T>(atoms, rule, work.blocks, nullptr).code(signals, job, residuals);
  double total = 0;
  for (Index n = 0; n < signals.count; ++n) {
    total += view(residuals).col(n).squaredNorm() + penalty_of(rule, signals.length, codes, n);
  }
  return total / static_cast<double>(signals.count);
}

template <class T>
void switch_coder_if_worse(Workspace<T>& work, double factor, const Job& job) {
  Rule rule = work.plan.rule;
  if (work.own.callers_coder || rule.coder != Coder::kOmp || rule.stop.nonnegative) return;
  const double callers = mean_cost(work, work.own.mean, rule, work.sample, job);
  rule.coder = Coder::kOrmp;
  const double other = mean_cost(work, work.own.mean, rule, work.sample, job);
  work.own.callers_coder = callers > factor * other;
}

template <class T>
void select_dictionary(Workspace<T>& work, const Job& job) {
  AutoState<T>& own = work.own;
  State<T>& state = work.training.state;
  const auto cost_of = [&](const Matrix<T>& atoms) {
    return mean_cost(work, atoms, work.plan.rule, work.evaluation_sample, job);
  };
  const double cost = cost_of(own.mean);
  if (!own.searching()) own.settling_costs.push_back(cost);
  // Dictionaries with different blocks are not compared.
  if (work.plan.block_size > 1) {
    state.dictionary = own.mean;
    return;
  }
  // Costs can only be compared on the same signals, and a caller may change them between epochs.
  if (const double energy = typical_energy(work.evaluation_sample); own.sample_energy != energy) {
    own.sample_energy = energy;
    own.cost_to_beat = state.seen == 0 ? cost_to_beat_start(work, job) : cost_of(state.dictionary);
  }
  if (cost >= own.cost_to_beat) return;
  state.dictionary = own.mean;
  // A later mean averages more steps, and so may cost a little more here and still be better.
  own.cost_to_beat = std::min(own.cost_to_beat, (1 + kWorthwhileGain) * cost);
}

template double mean_cost(const Workspace<float>&, const Matrix<float>&, const Rule&,
                          const Batch<float>&, const Job&);
template double mean_cost(const Workspace<double>&, const Matrix<double>&, const Rule&,
                          const Batch<double>&, const Job&);
template void switch_coder_if_worse(Workspace<float>&, double, const Job&);
template void switch_coder_if_worse(Workspace<double>&, double, const Job&);
template void select_dictionary(Workspace<float>&, const Job&);
template void select_dictionary(Workspace<double>&, const Job&);

}  // namespace atomsmith::learning
