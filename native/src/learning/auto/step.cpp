#include "learning/auto/step.h"

#include <algorithm>
#include <cmath>

#include "learning/auto/schedule.h"
#include "learning/updates/coordinate_descent.h"
#include "learning/updates/least_squares.h"
#include "simd/eigen.h"

namespace atomsmith::learning {
namespace {

/// The codes of a step only have to point towards the answer, so they need not be the caller's.
template <class T>
Rule coding_rule(const Workspace<T>& work, double step_size) {
  const AutoState<T>& own = work.own;
  Rule rule = own.searching() ? work.plan.rule.atom_by_atom() : work.plan.rule;
  if (rule.coder == Coder::kLasso) return rule;
  if (own.steps < kWarmUpSteps && !work.options.given_start) {
    // Far from the answer, a greedy code is too erratic. The path ends where the stop rule says.
    rule.coder = Coder::kLasso;
    rule.certifies = false;
    rule.stop.l1 = std::sqrt(rule.stop.penalty);
    return rule;
  }
  if (rule.coder == Coder::kOmp && !rule.stop.nonnegative && !own.callers_coder)
    rule.coder = Coder::kOrmp;
  if (!own.searching()) {
    // Coefficients that noise alone would explain only mislead their atoms, so they are dropped.
    rule.stop.penalty = std::max(rule.stop.penalty, 10 * step_size * own.noise);
  }
  return rule;
}

}  // namespace

template <class T>
double step_size(const Workspace<T>& work, double batch_fraction) {
  return work.own.searching() ? 1 : settling_step_size(work.own.settling_steps, batch_fraction);
}

template <class T>
void update_working_atoms(Workspace<T>& work, const Batch<T>& batches, int merged, const Job& job,
                          Tally* tally) {
  AutoState<T>& own = work.own;
  const double eta = step_size(work, batches.count / work.signal_count / merged);
  ResidualSums<T> sums(work.plan.length, own.working.cols());
  const bool has_past = own.gram.size() > 0;
  if (has_past) view(sums.gram) = static_cast<T>(1 - merged * eta / 2) * own.gram;
  // Whitening helps to find the right atoms, but the last, small steps lower the caller's own
  // error.
  const double error = CodingPass<T>(own.working, coding_rule(work, eta), work.blocks, tally,
                                     eta > 0.25 ? work.whitening() : PartialWhitening<T>())
                           .add(batches, job, sums);
  // An empty A starts as 2·WWᵀ, its steady state for η = 1.
  if (!has_past) view(sums.gram) *= 2;
  own.gram = view(sums.gram);

  view(sums.correlation) *= 2;
  // μ keeps a signal that barely uses an atom from moving it by the whole of its residual.
  view(sums.gram).diagonal().array() += static_cast<T>(8 * error / batches.count);
  if (work.plan.rule.coder == Coder::kLasso || own.callers_coder) {
    // Free atoms would grow, to undo the lasso's shrinkage or to tell coherent signals apart, and
    // normalising them would spoil the step. So they stay on the sphere.
    coordinate_descent(work.training, sums, own.working);
  } else {
    least_squares_update(work.training, std::move(sums), own.working, job);
  }
  work.normalise_working_atoms();
}

template double step_size(const Workspace<float>&, double);
template double step_size(const Workspace<double>&, double);
template void update_working_atoms(Workspace<float>&, const Batch<float>&, int, const Job&, Tally*);
template void update_working_atoms(Workspace<double>&, const Batch<double>&, int, const Job&,
                                   Tally*);

}  // namespace atomsmith::learning
