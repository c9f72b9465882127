#pragma once

#include <cstdint>

#include "atomsmith/execution.h"
#include "atomsmith/matrix.h"

namespace atomsmith {

struct ImputeOptions {
  std::uint32_t seed = 0;

  void describe(auto&& field) { field("seed", seed, "Fixes every random choice."); }
};

template <class T>
struct Imputed {
  Matrix<T> signals;
  double filled = 0;
  double holdout_error = 0;

  void describe(auto&& field) {
    field("signals", signals, "With the missing values filled, and all others as they were.");
    field("filled", filled, "The number of values that were missing.");
    field("holdoutError", holdout_error,
          "The root-mean-square error on known values that were hidden, in deviations. Filling in "
          "the means gives about 1.");
  }
};

/// Fills the NaN values of some signals, such as the rows of a table, from their other values.
///
///     Matrix<double> complete = impute(X).signals;
///
/// Each position is standardised over the signals. Dictionaries are learned from the known values,
/// and a missing one becomes the mean of their Dw, for the w that minimises ½‖x − Dw‖² + l1·‖w‖₁ +
/// ½·l2·‖w‖² on the known ones. l1 and l2 are chosen on hidden values.
Imputed<float> impute(const MatrixRef<float>& signals, const ImputeOptions& options = {},
                      const Execution& execution = {});
Imputed<double> impute(const MatrixRef<double>& signals, const ImputeOptions& options = {},
                       const Execution& execution = {});

}  // namespace atomsmith
