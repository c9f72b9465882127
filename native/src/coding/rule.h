#pragma once

#include <memory>
#include <span>

#include "atomsmith/encode.h"
#include "coding/pursuit.h"

namespace atomsmith::coding {

/// A coder and its stop rule: coding options that have been checked against a dictionary's shape.
struct Rule {
  Coder coder = Coder::kOmp;
  StopRule stop;
  bool normalised;  ///< Whether atoms count as if of unit norm. The lasso takes them as given.
  bool certifies = true;  ///< Whether doubtful codes are found again by a stable solver.

  /// `block_size` is the most atoms in a block, or 0 without a block structure.
  Rule(const CodingOptions& options, Index length, Index atoms, Index block_size);

  /// The same budget spent on single atoms, as before a block structure is known.
  [[nodiscard]] Rule atom_by_atom() const;

  /// The dictionary, laid out for this rule. Only block OMP heeds `blocks`.
  template <class T>
  [[nodiscard]] PreparedDictionary<T> prepare(const MatrixRef<T>& dictionary,
                                              std::span<const int> blocks) const;

  /// The coder itself. This is where a `Coder` is mapped to its algorithm.
  template <class T>
  [[nodiscard]] std::unique_ptr<Pursuit<T>> pursuit(const PreparedDictionary<T>& atoms) const;

 private:
  Index most_atoms_;
};

/// The size of the largest block, or 0 for no structure. Throws if it does not fit the dictionary.
Index check_blocks(std::span<const int> blocks, Index length, Index atoms);

[[nodiscard]] bool has_stop_rule(const CodingOptions& options);

}  // namespace atomsmith::coding
