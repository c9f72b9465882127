#include "learning/auto/search.h"

#include <algorithm>

#include "learning/auto/backward_elimination.h"
#include "learning/auto/schedule.h"

namespace atomsmith::learning {
namespace {

template <class T>
Pruning prune(Workspace<T>& work, const Matrix<T>& atoms, Index count, const Job& job) {
  Padded<T> whitened_atoms;
  Padded<T> whitened_signals;
  const PartialWhitening<T>& whitening = work.whitening();
  return backward_elimination<T>(whitening.apply(Batch<T>::of(atoms), whitened_atoms).matrix(),
                                 work.plan.rule.atom_by_atom(), {},
                                 whitening.apply(work.sample, whitened_signals), count, job);
}

template <class T>
void replace_pruned_atoms(Workspace<T>& work, const Job& job) {
  AutoState<T>& own = work.own;
  const Index spares = own.working.cols() - work.plan.atoms;
  const Pruning pruning = prune(work, own.working, spares, job);
  // As many spares are left as atoms of the dictionary were pruned, and they take those places.
  Index spare = work.plan.atoms;
  for (const int atom : pruning.pruned) {
    if (atom >= work.plan.atoms) continue;
    while (std::ranges::count(pruning.pruned, spare) > 0) ++spare;
    work.own.mean.col(atom) = own.working.col(atom) = own.working.col(spare++);
  }
  Matrix<T> new_spares;
  // At random among the worst tenth, or the same few outliers would come in after every round.
  const Index count = work.sample.count;
  std::vector<int> chosen = work.random.permutation(std::min(std::max(spares, count / 10), count));
  chosen.resize(std::min(spares, count));
  for (int& n : chosen) n = pruning.worst_coded[n];
  work.sample.gather(chosen, new_spares);
  own.working.rightCols(new_spares.cols()) = new_spares;
  own.gram = {};
  work.normalise_working_atoms();
  own.costs.push_back(pruning.cost);
  own.noise = pruning.noise;
}

/// A rare atom can lose its place by bad luck in the very last rounds.
template <class T>
void return_to_best_round(Workspace<T>& work, const Job& job) {
  AutoState<T>& own = work.own;
  // The rounds' costs may be for other signals, as in a stream, so both are measured again.
  const auto cost = [&](const Matrix<T>& atoms) { return prune(work, atoms, 0, job).cost; };
  if (own.best.size() > 0 &&
      own.costs.back() > (1 + kWorthwhileGain) * std::ranges::min(own.costs) &&
      cost(own.best) < cost(work.own.mean)) {
    work.own.mean = own.best;
  }
  own.best = {};
}

}  // namespace

template <class T>
bool end_search_round(Workspace<T>& work, const Job& job) {
  AutoState<T>& own = work.own;
  replace_pruned_atoms(work, job);
  if (own.costs.back() == std::ranges::min(own.costs)) own.best = work.own.mean;
  if (!has_plateaued(own.costs)) return false;
  return_to_best_round(work, job);
  return true;
}

template bool end_search_round(Workspace<float>&, const Job&);
template bool end_search_round(Workspace<double>&, const Job&);

}  // namespace atomsmith::learning
