#include "atomsmith/encode.h"

#include <algorithm>
#include <optional>

#include "command.h"
#include "files/code_file.h"
#include "files/signal_file.h"
#include "outputs.h"
#include "report.h"
#include "session.h"
#include "syntax.h"

namespace atomsmith::cli {
namespace {

struct Encode {
  Input signals;
  Input dictionary;
  Output output;
  std::optional<Input> mask;
  CodingOptions coding;

  void describe(auto&& field) {
    field("SIGNALS", signals, "A .npy file with one signal in each row.");
    field("dictionary", dictionary, "A .npy file with one atom in each row.");
    field("output", output, "The codes, one in each row: dense as .npy, or sparse as .mtx.");
    field("mask", mask, "A .npy file of the signals' shape. Non-zero marks a missing value.");
    coding.describe(field);
  }

  Report run(Session& session) const {
    session.flags().require_extension("output", {".npy", ".mtx"});
    return with_precision_of(signals, [&]<class T>(T) { return run<T>(session); });
  }

  template <class T>
  Report run(Session& session) const {
    const Matrix<T> atoms = load_dictionary<T>(dictionary);
    SignalFile<T> file(signals, mask);
    const Signals<T> data = file.streamed(session.stopwatch());
    Outputs outputs;
    const auto writer = create_code_file<T>(outputs.add(output), data.count(), atoms.cols());
    Index nonzeros = 0;
    Index coded = 0;
    std::vector<Index> unmet;
    const auto save = [&](const Codes<T>& codes) {
      for (const Index n : codes.unmet) unmet.push_back(coded + n);
      coded += codes.count();
      nonzeros += std::ssize(codes.values);
      session.stopwatch().paused([&] { writer->write(codes); });
    };
    session.compute([&](const Execution& execution) {
      // An Encoder prepares for many signals, which few would not repay.
      if (data.count() <= atoms.cols()) {
        save(encode(data, atoms, coding, execution));
      } else {
        Encoder<T>(atoms, coding, execution).encode_chunks(data, save, execution);
      }
    });
    writer->finish();
    outputs.commit();
    if (!unmet.empty()) {
      session.remark(
          fmt::format("{} of {} codes miss {}, first that of signal {}; --json lists them as unmet",
                      unmet.size(), coded,
                      coding.max_residual ? "--max-residual" : "the lasso's minimum", unmet[0]));
    }
    return {.json = {{"signals", data.count()},
                     {"atoms", atoms.cols()},
                     {"nonzeros", nonzeros},
                     {"unmet", unmet}},
            .text = fmt::format("Coded {} signals with {} non-zero coefficients.\n", data.count(),
                                nonzeros)};
  }
};

struct Reconstruct {
  Input codes;
  Input dictionary;
  Output output;

  void describe(auto&& field) {
    field("CODES", codes, "A .npy or .mtx file with one code in each row.");
    field("dictionary", dictionary, "A .npy file with one atom in each row.");
    field("output", output, "A .npy file for the signals, of the dictionary's precision.");
  }

  Report run(Session& session) const {
    session.flags().require_extension("output", {".npy"});
    return with_precision_of(dictionary, [&]<class T>(T) { return run<T>(session); });
  }

  template <class T>
  Report run(Session& session) const {
    const Matrix<T> atoms = load_dictionary<T>(dictionary);
    const auto reader = open_code_file<T>(codes);
    if (reader->atoms() != atoms.cols()) {
      throw FileError(codes, "has the shape {}, but needs a column for each row of the {} {}",
                      shape_text({reader->count(), reader->atoms()}),
                      shape_text({atoms.cols(), atoms.rows()}), "dictionary");
    }
    Outputs outputs;
    OutputFile& file = outputs.add(output);
    write_npy_header(file, kTypeOf<T>, {reader->count(), atoms.rows()});
    const Index step = std::clamp<Index>((Index{1} << 20) / atoms.rows(), 1, 4096);
    for (Index first = 0; first < reader->count(); first += step) {
      session.report(
          {.stage = "reconstructing",
           .fraction = static_cast<double>(first) / static_cast<double>(reader->count())});
      Codes<T> chunk{.atoms = reader->atoms()};
      reader->read(first, std::min(step, reader->count() - first), chunk);
      const Matrix<T> signals = session.compute([&](auto&) { return reconstruct(chunk, atoms); });
      file.write(std::span(signals.data(), signals.size()));
    }
    outputs.commit();
    return {.json = {{"signals", reader->count()}, {"length", atoms.rows()}},
            .text = fmt::format("Reconstructed {} signals.\n", reader->count())};
  }
};

}  // namespace

Command encode_command() {
  return make_command({.name = "encode",
                       .summary = "Find a sparse code for each signal.",
                       .details = R"(Give at least one stop rule. The signals may exceed memory.

Examples:
  atomsmith encode X.npy --dictionary D.npy -o W.npy --sparsity 5
  atomsmith encode X.npy --dictionary D.npy -o W.mtx --max-residual 0.1 --coder ormp
  atomsmith encode X.npy --dictionary D.npy -o W.mtx --l1 0.2 --nonnegative
  atomsmith encode X.npy --dictionary D.npy -o W.mtx --sparsity 3 --mask missing.npy
  atomsmith encode X.npy --dictionary D.npy -o W.mtx --blocks B.npy --block-sparsity 2)"},
                      Encode{});
}

Command reconstruct_command() {
  return make_command(
      {.name = "reconstruct", .summary = "Turn codes back into signals.", .details = R"(Examples:
  atomsmith reconstruct W.mtx --dictionary D.npy -o approximation.npy)"},
      Reconstruct{});
}

}  // namespace atomsmith::cli
