#include "learning/algorithms.h"

#include <algorithm>
#include <array>

#include "atomsmith/describe.h"
#include "learning/regroup.h"

namespace atomsmith {
namespace {

/// The poster's batch learners find the block structure, and then run a plain learner's epoch with
/// the block coder.
template <class T, class Plain>
Steps<T> regrouped() {
  return {[](const Training<T>& training, Chunks<T>& signals) {
    Training<T> rest = training;
    if (training.plan.finds_blocks) {
      regroup(training, signals.read_spread(0), training.job.part(0, 0.5));
      rest.job = training.job.part(0.5, 1);
    }
    steps_of<T, Plain>().epoch(rest, signals);
  }};
}

}  // namespace

// Name, title, summary, plain, blocks, steps and stops_itself.
template <class T>
static constexpr auto kAlgorithms = std::to_array<Algorithm<T>>({
    {"auto", "Auto",
     "Mini-batch least squares, with spare atoms that compete for a place; stops by itself.", true,
     true, steps_of<T, struct Auto>, true},
    {"gradient", "Gradient", "Codes all signals, then takes one gradient step.", true, false,
     steps_of<T, struct Gradient>},
    {"mod", "MOD", "Codes all signals, then refits all atoms by least squares.", true, false,
     steps_of<T, struct Mod>},
    {"ksvd", "K-SVD", "Codes all signals, then refits each atom and its weights in turn.", true,
     false, steps_of<T, struct Ksvd>},
    {"ksvd-approx", "Approximate K-SVD", "K-SVD with one power step for each atom.", true, false,
     steps_of<T, struct ApproximateKsvd>},
    {"rls", "RLS-DLA", "Updates all atoms after each signal, by recursive least squares.", true,
     false, steps_of<T, struct RlsDla>},
    {"mod-cu", "MOD-CU", "Recodes and refits after each signal for one epoch, then runs RLS-DLA.",
     true, false, steps_of<T, struct ModCu>},
    {"pure", "PURE", "RLS-DLA that periodically recodes the signals so far, and refits.", true,
     false, steps_of<T, struct Pure>},
    {"odl", "ODL", "Coordinate descent on running sums over mini-batches.", true, false,
     steps_of<T, struct Odl>},
    {"block-mod", "Block MOD", "Finds the blocks, codes by block, then refits by least squares.",
     false, true, regrouped<T, Mod>},
    {"block-ksvd", "Block K-SVD", "Finds the blocks, codes by block, then refits each in turn.",
     false, true, regrouped<T, Ksvd>},
    {"block-rls", "Block RLS", "RLS-DLA that codes by block, and periodically finds the blocks.",
     false, true, steps_of<T, struct BlockRls>},
});

template <class T>
const Algorithm<T>& find_algorithm(std::string_view name) {
  std::array<const char*, kAlgorithms<T>.size()> names{};
  std::ranges::transform(kAlgorithms<T>, names.begin(), &Algorithm<T>::name);
  return kAlgorithms<T>[find_name(names, name, "algorithm")];
}

template const Algorithm<float>& find_algorithm(std::string_view);
template const Algorithm<double>& find_algorithm(std::string_view);

std::vector<AlgorithmInfo> algorithms() {
  std::vector<AlgorithmInfo> rows;
  rows.reserve(kAlgorithms<float>.size());
  for (const auto& row : kAlgorithms<float>) {
    rows.push_back(
        {row.name, row.title, row.summary, row.plain, row.blocks, row.steps().stream != nullptr});
  }
  return rows;
}

}  // namespace atomsmith
