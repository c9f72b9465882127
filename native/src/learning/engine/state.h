#pragma once

#include <algorithm>
#include <cmath>
#include <optional>
#include <vector>

#include "atomsmith/error.h"
#include "atomsmith/learn.h"
#include "atomsmith/text.h"

namespace atomsmith::learning {

/// Sums over the signals that were coded in the current epoch, or in a stream.
struct Tally {
  double signals = 0;
  double values = 0;
  double squared_error = 0;
  std::vector<double> uses;

  /// The root-mean-square residual per value.
  [[nodiscard]] double error() const { return std::sqrt(squared_error / std::max(values, 1.0)); }

  void describe(auto&& field) {
    field("signals", signals, "Signals coded.");
    field("values", values, "Their values that were not missing.");
    field("squaredError", squared_error, "The sum of squared residuals.");
    field("uses", uses, "For each atom, the signals that used it.");
  }
};

/// What every learner knows between two steps. An algorithm may keep a state of its own beside it.
template <class T>
struct State {
  Matrix<T> dictionary;
  std::vector<int> blocks;
  double energy = 0;
  double seen = 0;
  Tally tally;
  std::vector<EpochReport> history;
  Matrix<T> recent;
  int waiting = 0;
  std::optional<std::uint32_t> fingerprint;

  [[nodiscard]] bool has_dictionary() const { return dictionary.size() > 0; }

  /// Of the signals so far, or 0.
  [[nodiscard]] Index length() const { return std::max(dictionary.rows(), recent.rows()); }

  void describe(auto&& field) {
    field("dictionary", dictionary, "Empty until there are signals to start from.");
    field("blocks", blocks, "Each atom's block number, or none.");
    field("energy", energy, "The mean squared norm of a signal.");
    field("seen", seen, "Signals learned from.");
    field("tally", tally, "Sums over the last epoch, or the stream.");
    field("history", history, "One entry for each epoch.");
    field("recent", recent, "A stream's window, then its signals that wait for a full batch.");
    field("waiting", waiting, "How many of those wait.");
    field("fingerprint", fingerprint, "The CRC-32 of the signals of its first epoch.");
  }
};

/// Throws FormatError unless a part of a stored state `holds` what the learners assume of it.
inline void check_stored(bool holds, const char* part) {
  if (!holds) throw FormatError(text("its ", part, " cannot be right"));
}

/// Whether a stored matrix is empty, or finite and of this shape.
template <class T>
bool is_empty_or(const Matrix<T>& matrix, Index rows, Index cols) {
  return (matrix.rows() == 0 && matrix.cols() == 0) ||
         (matrix.rows() == rows && matrix.cols() == cols && matrix.allFinite());
}

}  // namespace atomsmith::learning
