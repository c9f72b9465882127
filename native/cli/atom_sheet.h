#pragma once

#include <vector>

#include "atomsmith/matrix.h"
#include "files/picture.h"

namespace atomsmith::cli {

/// The atoms side by side in grey, block by block if there are blocks. An atom whose length is a
/// square is drawn as a patch, row by row, with zero as mid-grey; any other as a bar chart.
Picture draw_atoms(const Matrix<double>& dictionary, const std::vector<int>& blocks);

}  // namespace atomsmith::cli
