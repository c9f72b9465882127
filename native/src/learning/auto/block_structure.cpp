#include "learning/auto/block_structure.h"

#include "learning/auto/block_swap.h"
#include "learning/blocks/structure.h"

namespace atomsmith::learning {
namespace {

using Eigen::placeholders::all;

constexpr int kMostSwaps = 8;

/// The atoms block by block, the largest blocks first.
std::vector<int> atoms_by_block(const std::vector<int>& labels) {
  std::vector<int> atoms;
  for (const auto& block : coding::blocks_by_size(std::ssize(labels), labels)) {
    atoms.insert(atoms.end(), block.begin(), block.end());
  }
  return atoms;
}

}  // namespace

template <class T>
void update_block_structure(Workspace<T>& work, const Job& job) {
  const Plan& plan = work.plan;
  if (plan.block_size <= 1 || !(work.own.searching() || plan.finds_blocks)) return;
  StructureOptions options = work.options.structure;
  options.block_size = plan.block_size;
  if (options.proximity == Proximity::kAuto) options.proximity = Proximity::kCosine;
  const std::vector<int> found =
      group_atoms<T>(work.own.mean, plan.rule, options, work.sample, job);
  if (plan.finds_blocks) {
    work.blocks = found;
    return;
  }
  const std::vector<int> from = atoms_by_block(found);
  const std::vector<int> to = atoms_by_block(work.blocks);
  work.own.working(all, to) = Matrix<T>(work.own.working(all, from));
  work.own.mean(all, to) = Matrix<T>(work.own.mean(all, from));
}

template <class T>
void swap_blocks(Workspace<T>& work, const Job& job) {
  for (int swap = 0; swap < kMostSwaps; ++swap) {
    const std::vector<int> block =
        swap_block(work.training, work.evaluation_sample, work.own.working, job);
    if (block.empty()) return;
    work.own.mean(all, block) = work.own.working(all, block);
    work.own.gram = {};
    update_block_structure(work, job);
  }
}

template void update_block_structure(Workspace<float>&, const Job&);
template void update_block_structure(Workspace<double>&, const Job&);
template void swap_blocks(Workspace<float>&, const Job&);
template void swap_blocks(Workspace<double>&, const Job&);

}  // namespace atomsmith::learning
