#include "atomsmith/blocks.h"

#include <algorithm>
#include <optional>
#include <vector>

#include "command.h"
#include "files/code_file.h"
#include "files/signal_file.h"
#include "outputs.h"
#include "report.h"
#include "session.h"
#include "syntax.h"

namespace atomsmith::cli {
namespace {

struct FindBlocks {
  std::optional<Input> signals;
  std::optional<Input> dictionary;
  std::optional<Input> codes;
  Output output;
  std::optional<Input> mask;
  StructureOptions structure;
  CodingOptions coding;

  void describe(auto&& field) {
    field("SIGNALS", signals, "A .npy file with one signal in each row.");
    field("dictionary", dictionary, "A .npy file with one atom in each row, to code them with.");
    field("codes", codes, "A .npy or .mtx file of codes, in place of signals and a dictionary.");
    field("output", output, "A .npy file for each atom's block number.");
    field("mask", mask, "A .npy file of the signals' shape. Non-zero marks a missing value.");
    structure.describe(field);
    coding.describe(field);
  }

  Report run(Session& session) const {
    session.flags().require_extension("output", {".npy"});
    std::vector<int> blocks;
    if (codes && !signals && !dictionary) {
      blocks = from_codes(*codes, session);
    } else if (!codes && signals && dictionary) {
      blocks = with_precision_of(
          *signals, [&]<class T>(T) { return from_signals<T>(*signals, *dictionary, session); });
    } else {
      throw UsageError("give either SIGNALS and --dictionary, or --codes");
    }
    Outputs outputs;
    write_blocks(outputs.add(output), blocks);
    outputs.commit();
    return {.json = {{"blocks", blocks}},
            .text = fmt::format("Grouped {} atoms into {} blocks.\n", blocks.size(),
                                std::ranges::max(blocks) + 1)};
  }

  std::vector<int> from_codes(const Path& path, Session& session) const {
    const auto warn = [&](const char* field, const auto& /*value*/, const char* /*help*/) {
      const Flag& flag = *session.flags().find(field);
      if (flag.given()) session.remark(flag.name() + " has no effect with --codes");
    };
    warn("mask", mask, "");
    read_fields(coding, warn);
    const auto reader = open_code_file<double>(path);
    Codes<double> all{.atoms = reader->atoms()};
    // Empty codes say nothing of the blocks, and a sparse file may have billions of them.
    constexpr Index kStep = 1 << 16;
    for (Index first = 0; first < reader->count(); first += kStep) {
      const Index known = all.count();
      reader->read(first, std::min(kStep, reader->count() - first), all);
      all.indptr.erase(std::unique(all.indptr.begin() + known, all.indptr.end()), all.indptr.end());
    }
    return session.compute([&](auto&) { return find_blocks(all, structure); });
  }

  template <class T>
  std::vector<int> from_signals(const Path& path, const Path& atoms_path, Session& session) const {
    const Matrix<T> atoms = load_dictionary<T>(atoms_path);
    SignalFile<T> file(path, mask);
    const Signals<T> data = file.streamed(session.stopwatch());
    return session.compute([&](const Execution& execution) {
      return find_blocks(data, atoms, coding, structure, execution);
    });
  }
};

}  // namespace

Command blocks_command() {
  return make_command({.name = "blocks",
                       .summary = "Group the atoms that are used together into blocks.",
                       .details = R"(Examples:
  atomsmith blocks X.npy --dictionary D.npy -o B.npy --block-size 3 --block-sparsity 2
  atomsmith blocks --codes W.mtx -o B.npy --block-size 3 --proximity jaccard)"},
                      FindBlocks{});
}

}  // namespace atomsmith::cli
