#pragma once

#include <vector>

#include "atomsmith/learn.h"

namespace atomsmith {

/// Sums over the signals that were coded in the current epoch, or in a stream.
struct Tally {
  double signals = 0;
  double values = 0;
  double squared_error = 0;

  std::vector<double> uses;

  void describe(auto&& field) {
    field("signals", signals, "Signals coded.");
    field("values", values, "Their values that were not missing.");
    field("squaredError", squared_error, "The sum of squared residuals.");
    field("uses", uses, "For each atom, the signals that used it.");
  }
};

/// All that a learner knows between two steps, and so all that a checkpoint holds beside the
/// options. The algorithms are plain functions of it.
template <class T>
struct State {
  Matrix<T> dictionary;
  std::vector<int> blocks;
  double energy = 0;
  double seen = 0;
  Tally tally;
  std::vector<EpochReport> history;
  bool converged = false;

  Matrix<T> recent;
  int waiting = 0;

  Matrix<T> inverse;
  Matrix<T> gram;
  Matrix<T> pull;

  Matrix<T> working;
  Matrix<T> best;
  int steps = 0;
  double noise = 0;
  std::vector<double> costs;
  int settled = 0;

  void describe(auto&& field) {
    field("dictionary", dictionary, "Empty until there are signals to start from.");
    field("blocks", blocks, "Each atom's block number, or none.");
    field("energy", energy, "The mean squared norm of a signal.");
    field("seen", seen, "Signals learned from.");
    field("tally", tally, "Sums over the last epoch, or the stream.");
    field("history", history, "One entry for each epoch.");
    field("converged", converged, "Whether auto has stopped by itself.");
    field("recent", recent, "A stream's window, then its signals that wait for a full batch.");
    field("waiting", waiting, "How many of those wait.");
    field("inverse", inverse, "C of a stream's RLS.");
    field("gram", gram, "The running WW' of ODL and auto.");
    field("pull", pull, "ODL's running (X - DW)W'.");
    field("working", working, "The atoms that auto moves: the dictionary's, then any spares.");
    field("best", best, "Its dictionary after the round of the lowest cost, while it searches.");
    field("steps", steps, "Its mini-batches so far.");
    field("noise", noise, "The median signal's squared error per value, in its latest round.");
    field("costs", costs, "The mean cost of a signal in each round of the search.");
    field("settled", settled, "Mini-batches since it ended, counted from 1.");
  }
};

}  // namespace atomsmith
