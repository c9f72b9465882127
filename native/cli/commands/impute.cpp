#include "atomsmith/impute.h"

#include <optional>

#include "command.h"
#include "files/signal_file.h"
#include "outputs.h"
#include "report.h"
#include "session.h"
#include "syntax.h"

namespace atomsmith::cli {
namespace {

struct Impute {
  Input signals;
  Output output;
  std::optional<Input> mask;
  ImputeOptions options;

  void describe(auto&& field) {
    field("SIGNALS", signals, "A .npy table with one signal in each row. NaN is missing.");
    field("output", output, "A .npy file for the table with its gaps filled.");
    field("mask", mask, "A .npy file of the table's shape. Non-zero marks a missing value too.");
    options.describe(field);
  }

  Report run(Session& session) const {
    session.flags().require_extension("output", {".npy"});
    return with_precision_of(signals, [&]<class T>(T) { return run<T>(session); });
  }

  template <class T>
  Report run(Session& session) const {
    const Matrix<T> table = SignalFile<T>(signals, mask).with_nan_where_masked();
    const Imputed<T> imputed = session.compute(
        [&](const Execution& execution) { return impute(table, options, execution); });
    Outputs outputs;
    write_matrix(outputs.add(output), imputed.signals);
    outputs.commit();
    return {
        .json = as_json(imputed),
        .text = fmt::format("Filled {} values. On hidden ones the error was {:.2f} deviations.\n",
                            imputed.filled, imputed.holdout_error)};
  }
};

}  // namespace

Command impute_command() {
  return make_command({.name = "impute",
                       .summary = "Fill in the missing values of a table.",
                       .details = R"(Examples:
  atomsmith impute X.npy -o filled.npy
  atomsmith impute X.npy -o filled.npy --mask missing.npy)"},
                      Impute{});
}

}  // namespace atomsmith::cli
