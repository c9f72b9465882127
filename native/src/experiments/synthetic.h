#pragma once

#include "atomsmith/synthetic.h"

namespace atomsmith::experiments {

/// Throws for options that make no problem, or too large a one.
void check_problem(const ProblemOptions& options, double snr_db);

/// The dictionary with an orthonormal basis in place of each block.
Matrix<double> orthonormal_blocks(const MatrixRef<double>& dictionary, std::span<const int> blocks);

}  // namespace atomsmith::experiments
