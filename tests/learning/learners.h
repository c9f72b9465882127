#pragma once

#include <algorithm>
#include <cmath>

#include "atomsmith/learn.h"
#include "atomsmith/synthetic.h"
#include "support/matrices.h"

namespace atomsmith {

inline std::vector<std::string> learner_names(bool streaming_only = false) {
  std::vector<std::string> names;
  for (const AlgorithmInfo& row : algorithms()) {
    if (row.streams || !streaming_only) names.push_back(row.name);
  }
  return names;
}

/// A block learner spends the sparsity on blocks of two.
inline LearnOptions options_for(const std::string& name, int atoms, int sparsity, int epochs) {
  LearnOptions options{
      .atoms = atoms, .coding = {.sparsity = sparsity}, .algorithm = name, .epochs = epochs};
  const auto rows = algorithms();
  if (!std::ranges::find(rows, name, &AlgorithmInfo::name)->plain) options.structure.block_size = 2;
  return options;
}

/// Signals at 30 dB that have the atoms, sparsity and blocks that the options look for.
inline Problem problem_for(const LearnOptions& options, int length, int signals) {
  const int size = options.structure.block_size.value_or(1);
  return make_problem({length, *options.atoms, *options.coding.sparsity / size, signals, size}, 30,
                      1);
}

inline double error_of(const Dense& signals, const Dense& atoms, const CodingOptions& coding) {
  return (signals - reconstruct(encode(signals, atoms, coding), atoms)).norm() /
         std::sqrt(signals.size());
}

}  // namespace atomsmith
