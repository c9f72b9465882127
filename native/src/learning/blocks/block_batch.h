#pragma once

#include "learning/blocks/structure.h"

namespace atomsmith::learning {

/// Batch learning for block-sparse signals: min ‖X − DW‖² over D, W and the block structure, with
/// at most k blocks of at most s atoms in a code. Each epoch finds the structure, and then runs an
/// epoch of `Plain`, whose coder is then block OMP.
///
/// Cost of an epoch: N more codes than `Plain`, and the clustering.
/// Sources: with MOD it is Algorithm 1 of Eksioglu's poster, and with K-SVD it is the BK-SVD + SAC
/// of Zelnik-Manor, Rosenblum and Eldar (2012).
template <class T, class Plain>
struct BlockBatch {
  StructureOptions structure;

  explicit BlockBatch(const LearnOptions& options) : structure(options.structure) {}

  void epoch(const Training<T>& training, Chunks<T>& signals) const {
    Training<T> rest = training;
    if (training.plan.finds_blocks) {
      regroup(training, structure, signals.read_spread(0), training.job.part(0, 0.5));
      rest.job = training.job.part(0.5, 1);
    }
    Plain().epoch(rest, signals);
  }
};

}  // namespace atomsmith::learning
