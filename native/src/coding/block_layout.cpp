#include "coding/block_layout.h"

#include <algorithm>
#include <map>
#include <numeric>

namespace atomsmith::coding {

std::vector<std::vector<int>> list_blocks(Index atoms, std::span<const int> labels) {
  std::map<int, std::size_t> place;
  std::vector<std::vector<int>> members;
  for (int atom = 0; atom < atoms; ++atom) {
    const auto [entry, is_new] =
        place.try_emplace(labels.empty() ? atom : labels[atom], members.size());
    if (is_new) members.emplace_back();
    members[entry->second].push_back(atom);
  }
  return members;
}

std::vector<std::vector<int>> blocks_by_size(Index atoms, std::span<const int> labels) {
  auto members = list_blocks(atoms, labels);
  std::ranges::stable_sort(members, std::greater(), &std::vector<int>::size);
  return members;
}

BlockLayout::BlockLayout(Index atoms, std::span<const int> blocks) : layer_start{0} {
  if (blocks.empty()) {
    layer_start.push_back(atoms);
    block_size.assign(atoms, 1);
    atom_at.resize(atoms);
    std::iota(atom_at.begin(), atom_at.end(), 0);
    return;
  }
  const auto members = blocks_by_size(atoms, blocks);
  for (const auto& block : members) block_size.push_back(static_cast<int>(block.size()));
  for (std::size_t layer = 0; layer < members.front().size(); ++layer) {
    for (const auto& block : members) {
      if (layer < block.size()) atom_at.push_back(block[layer]);
    }
    layer_start.push_back(std::ssize(atom_at));
  }
}

}  // namespace atomsmith::coding
