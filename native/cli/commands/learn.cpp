#include "atomsmith/learn.h"

#include <chrono>
#include <iterator>
#include <optional>
#include <vector>

#include "atom_sheet.h"
#include "command.h"
#include "files/lock.h"
#include "files/signal_file.h"
#include "outputs.h"
#include "report.h"
#include "session.h"
#include "syntax.h"

namespace atomsmith::cli {
namespace {

using Clock = std::chrono::steady_clock;

/// Short epochs would otherwise spend their time waiting for the disk.
constexpr std::chrono::seconds kCheckpointInterval(1);

template <class T>
void write_checkpoint(OutputFile& file, const Learner<T>& learner) {
  const std::vector<std::uint8_t> bytes = learner.save();
  file.write(std::span(bytes));
  file.sync();
}

template <class T>
Learner<T> load_checkpoint(const Path& path) {
  std::ifstream file = open_input(path);
  const std::vector<std::uint8_t> bytes(std::istreambuf_iterator<char>(file), {});
  try {
    return Learner<T>::load(bytes);
  } catch (const Error& error) {
    throw FileError(path, "cannot be resumed: {}", error.what());
  }
}

/// A checkpoint brings its own options. Flags may repeat them, but not change them.
void check_same_options(const LearnOptions& saved, const LearnOptions& given, const Flags& flags) {
  const Json before = as_json(saved);
  const Json now = as_json(given);
  for (const auto& [field, value] : now.items()) {
    const Flag& flag = *flags.find(field);
    if (!flag.given() || field == "epochs" || value == before.value(field, Json())) continue;
    throw UsageError("{} is {}, but was {} for the checkpoint; only --epochs may change",
                     flag.name(), value.dump(),
                     before.at(field).is_null() ? "not given" : before.at(field).dump());
  }
}

template <class T>
std::string summarize(const Learned<T>& learned) {
  std::string text = fmt::format("Learned {} atoms with {}: coherence {:.3f}, {} unused.\n",
                                 learned.dictionary.cols(), learned.algorithm, learned.coherence,
                                 std::ranges::count(learned.usage, 0.0));
  if (learned.history.empty()) return text;
  const EpochReport& last = learned.history.back();
  text += fmt::format("{} at epoch {}, with error {:.4g} and {:.3g} atoms in a code.\n",
                      learned.stop_reason == StopReason::kConverged ? "Converged" : "Stopped",
                      last.epoch, last.error, last.sparsity);
  if (!learned.holdout_error) return text;
  return text +
         fmt::format("The error on the held-out signals is {:.4g}.\n", *learned.holdout_error);
}

struct Learn {
  Input signals;
  Output output;
  std::optional<Input> mask;
  LearnOptions options;
  std::optional<Output> blocks_output;
  std::optional<Output> picture;
  std::optional<Output> checkpoint;
  bool resume = false;
  bool stream = false;

  void describe(auto&& field) {
    field("SIGNALS", signals, "A .npy file with one signal in each row.");
    field("output", output, "A .npy file for the dictionary, with one atom in each row.");
    field("mask", mask, "A .npy file of the signals' shape. Non-zero marks a missing value.");
    options.describe(field);
    field("blocksOutput", blocks_output, "A .npy file for each atom's block number.");
    field("picture", picture, "An image file to draw the atoms in.");
    field("checkpoint", checkpoint, "A file that keeps the learner's state, also after Ctrl-C.");
    field("resume", resume, "Go on from the checkpoint, if it exists.");
    field("stream", stream, "Take the signals once, as the next part of a stream, not in epochs.");
  }

  Report run(Session& session) const {
    session.flags().require_extension("output", {".npy"});
    session.flags().require_extension("blocksOutput", {".npy"});
    if (resume && !checkpoint) throw UsageError("--resume needs --checkpoint");
    if (stream && options.epochs) throw UsageError("--stream makes one pass, so omit --epochs");
    if (!stream && NpyReader(signals).shape().size() == 1) {
      throw FileError(signals,
                      "has one axis, so it is a single signal. To learn from a recording, cut it "
                      "into windows, one in each row");
    }
    if (picture) check_format(*picture, {});
    return with_precision_of(signals, [&]<class T>(T) { return run<T>(session); });
  }

  template <class T>
  Report run(Session& session) const {
    SignalFile<T> file(signals, mask);
    std::optional<FileLock> lock;
    if (checkpoint && !std::filesystem::is_other(*checkpoint)) lock.emplace(*checkpoint);
    Learner<T> learner = start<T>(session);
    if (blocks_output && !learner.options().structure.block_size &&
        learner.options().coding.blocks.empty()) {
      throw UsageError("--blocks-output needs --block-size or --blocks");
    }
    if (stream) {
      const Signals<T> data = file.streamed(session.stopwatch());
      session.compute([&](const Execution& execution) { learner.partial_fit(data, execution); });
    } else {
      const Signals<T> data = file.held_if_small(session.stopwatch());
      if (checkpoint && learner.started() && !learner.began_with(data)) {
        throw FileError(*checkpoint,
                        "was learned from other signals than those of {}; to go on with "
                        "new signals, give its dictionary as --init",
                        signals.string());
      }
      fit(learner, data, session);
      keep(learner);
    }

    const Learned<T> learned = session.compute([&](auto&) { return learner.result(); });
    Outputs outputs;
    write_matrix(outputs.add(output), learned.dictionary);
    if (blocks_output) write_blocks(outputs.add(*blocks_output), learned.blocks);
    if (picture) {
      write_picture(outputs.add(*picture),
                    draw_atoms(learned.dictionary.template cast<double>(), learned.blocks));
    }
    // A stream moves on only with its results, or running again would learn these signals twice.
    if (stream && checkpoint) write_checkpoint(outputs.add(*checkpoint), learner);
    outputs.commit();
    return {.json = as_json(learned), .text = summarize(learned)};
  }

  template <class T>
  Learner<T> start(Session& session) const {
    if (!checkpoint || !std::filesystem::is_regular_file(*checkpoint)) return Learner<T>(options);
    if (!resume)
      throw FileError(*checkpoint, "exists; add --resume to go on from it, or delete it");
    Learner<T> learner = load_checkpoint<T>(*checkpoint);
    check_same_options(learner.options(), options, session.flags());
    if (options.epochs) learner.set_epochs(*options.epochs);
    return learner;
  }

  template <class T>
  void fit(Learner<T>& learner, const Signals<T>& data, Session& session) const {
    try {
      for (Clock::time_point next_save; !learner.done();) {
        session.compute([&](const Execution& execution) { learner.step(data, execution); });
        if (learner.done() || Clock::now() < next_save) continue;
        keep(learner);
        next_save = Clock::now() + kCheckpointInterval;
      }
      // With no epochs to run, this gives the starting dictionary.
      session.compute([&](const Execution& execution) { learner.fit(data, execution); });
    } catch (const Cancelled&) {
      keep(learner);  // It is as the last finished epoch left it.
      throw;
    }
  }

  template <class T>
  void keep(const Learner<T>& learner) const {
    if (!checkpoint || !learner.started()) return;
    OutputFile file(*checkpoint);
    write_checkpoint(file, learner);
    file.commit();
  }
};

std::string list_algorithms() {
  std::string list = "Algorithms:\n";
  for (const AlgorithmInfo& algorithm : algorithms()) {
    list += fmt::format("  {:<12} {}{}\n", algorithm.name, algorithm.title,
                        algorithm.streams ? " (can --stream)" : "");
  }
  return list;
}

}  // namespace

Command learn_command() {
  return make_command({.name = "learn",
                       .summary = "Learn a dictionary in which the signals are sparse.",
                       .details = list_algorithms() + R"(
Examples:
  atomsmith learn X.npy -o D.npy --atoms 30 --sparsity 3 --picture atoms.png
  atomsmith learn X.npy -o D.npy --atoms 30 --sparsity 3 --algorithm pure --epochs 60
  atomsmith learn X.npy -o D.npy --atoms 30 --block-size 3 --block-sparsity 2 --blocks-output B.npy
  atomsmith learn X.npy -o D.npy --atoms 30 --sparsity 3 --checkpoint run.state --resume
  atomsmith learn X.npy -o D.npy --atoms 30 --sparsity 3 --algorithm rls --stream)"},
                      Learn{});
}

}  // namespace atomsmith::cli
