#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "atomsmith/learn_options.h"

namespace atomsmith {

enum class StopReason : std::uint8_t { kRunning, kEpochs, kConverged };
constexpr auto names_of(StopReason /*tag*/) { return std::array{"running", "epochs", "converged"}; }

struct EpochReport {
  int epoch = 0;
  double error = 0;
  double sparsity = 0;
  std::optional<double> holdout_error;

  void describe(auto&& field) {
    field("epoch", epoch, "Counted from 1.");
    field("error", error,
          "Root-mean-square residual per value, as the epoch coded the signals. For auto, after "
          "the epoch and on a fixed sample.");
    field("sparsity", sparsity, "The mean number of atoms in a code.");
    field("holdoutError", holdout_error,
          "With holdout: that error on the signals that were set aside.");
  }
};

/// A dictionary, and how it was reached.
template <class T>
struct Learned {
  Matrix<T> dictionary;
  std::vector<int> blocks;
  std::string algorithm;
  std::vector<EpochReport> history;
  StopReason stop_reason = StopReason::kRunning;
  std::vector<double> usage;
  double coherence = 0;
  double signals_seen = 0;
  std::optional<double> holdout_error;

  void describe(auto&& field) {
    field("dictionary", dictionary, "The atoms, each of unit norm.");
    field("blocks", blocks, "Each atom's block number; empty without a block structure.");
    field("algorithm", algorithm, "The learner.");
    field("history", history, "One entry for each epoch.");
    field("stopReason", stop_reason, "Why learning ended.");
    field("usage", usage, "The share of signals that used each atom, in the last epoch or stream.");
    field("coherence", coherence, "The largest |cosine| between two atoms.");
    field("signalsSeen", signals_seen, "Signals learned from, over all epochs and chunks.");
    field("holdoutError", holdout_error, "That of the last epoch.");
  }
};

/// Seeks the D of unit atoms and the sparse W that minimise ‖X − DW‖², a step at a time. The stop
/// rule in the options says how sparse.
///
///     Learner<float> learner({.atoms = 256, .coding = {.sparsity = 5}});
///     while (!learner.done()) {
///       learner.step(X);
///       draw(learner.dictionary());
///     }
///
/// A call that throws, Cancelled included, leaves the learner as its last whole epoch or chunk did.
template <class T>
class Learner {
 public:
  explicit Learner(const LearnOptions& options);
  Learner(Learner&&) noexcept;
  Learner& operator=(Learner&&) noexcept;
  ~Learner();

  /// One epoch. Progress is reported as a share of all the epochs.
  EpochReport step(const Signals<T>& signals, const Execution& execution = {});

  /// Steps until `done()`.
  void fit(const Signals<T>& signals, const Execution& execution = {});

  /// Learns from the next chunk of a stream, in bounded memory. How the stream is cut into chunks
  /// changes no bit of the result.
  void partial_fit(const Signals<T>& chunk, const Execution& execution = {});

  /// Whether it has been given signals.
  [[nodiscard]] bool started() const;
  [[nodiscard]] bool done() const;

  /// False if its epochs began with other signals or another mask. It reads all of them. True if it
  /// cannot tell, as after a stream or from a checkpoint of version 1 or 2.
  [[nodiscard]] bool began_with(const Signals<T>& signals) const;

  [[nodiscard]] const LearnOptions& options() const;

  /// Changes the total number of epochs, to take a finished or restored learner further.
  void set_epochs(int epochs);

  [[nodiscard]] Matrix<T> dictionary() const;
  [[nodiscard]] Learned<T> result() const;

  /// The whole state, options included. Going on from it equals never having stopped.
  [[nodiscard]] std::vector<std::uint8_t> save() const;

  /// Throws FormatError for a damaged or newer checkpoint, or one of the other precision.
  static Learner load(std::span<const std::uint8_t> checkpoint);

 private:
  struct Impl;
  std::unique_ptr<Impl> impl_;
};

/// Whether a checkpoint is for Learner<double> and not Learner<float>. Throws FormatError.
bool checkpoint_is_double(std::span<const std::uint8_t> checkpoint);

/// Learns a dictionary for the signals: a Learner run to its end.
///
///     Matrix<float> D = learn(X, {.atoms = 256, .coding = {.sparsity = 5}}).dictionary;
Learned<float> learn(const Signals<float>& signals, const LearnOptions& options = {},
                     const Execution& execution = {});
Learned<double> learn(const Signals<double>& signals, const LearnOptions& options = {},
                      const Execution& execution = {});

/// Unit cosine atoms, the first constant and the rest of zero mean. They are two-dimensional where
/// `length` is a square, as for image patches, and one-dimensional otherwise.
template <class T>
Matrix<T> overcomplete_dct(Index length, Index atoms);

}  // namespace atomsmith
