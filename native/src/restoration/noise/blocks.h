#pragma once

#include <span>
#include <vector>

#include "arrays/pyramid.h"
#include "restoration/noise/tones.h"

namespace atomsmith::restoration {

/// The side of the square blocks in which noise is measured, and their number of samples.
inline constexpr int kBlockSide = 8;
inline constexpr int kBlockSize = kBlockSide * kBlockSide;

/// A weight for each coefficient of a block's DCT, by its frequencies across and down.
using Band = Eigen::Array<float, kBlockSide, kBlockSide, Eigen::DontAlign>;

/// One block's DCT in each row, laid out like a Band. The constant term is 0.
using Coefficients = arrays::Plane;

/// Blocks from all over one level of a pyramid, at the same places in each channel.
struct Blocks {
  std::vector<Coefficients> channels;
  Eigen::ArrayXXf means;      ///< A row for each block, and a column for each channel.
  Eigen::ArrayXXf clipped;    ///< The share of samples on a limit, likewise.
  Eigen::ArrayXXf positions;  ///< A column for each axis, from −1 to 1.

  [[nodiscard]] Index count() const { return means.rows(); }
};

/// A few thousand blocks, in the units of the tones. It leaves out those that are burnt out, and
/// those with more missing samples than most have.
Blocks sample_blocks(const arrays::Pyramid& pyramid, int level, std::span<const Tones> tones);

/// Equal weights, of sum 1, on the coefficients other than the first for which `wanted(u, v)`.
Band band_where(const auto& wanted) {
  Band band = Band::NullaryExpr([&](Index u, Index v) { return wanted(u, v) ? 1.0F : 0.0F; });
  band(0, 0) = 0;
  return band / band.sum();
}

/// Those whose two frequencies add up to `from` … `to`.
Band diagonals(int from, int to);

/// Each block's mean squared coefficient in a band.
Eigen::ArrayXf energies(const Coefficients& blocks, const Band& band);

/// The blocks with the lowest keys, and any that tie with the last of them.
Coefficients lowest_share(const Coefficients& blocks, const Eigen::ArrayXf& keys, double share);

/// The mean square of each coefficient.
Band mean_spectrum(const Coefficients& blocks);

/// The samples of blocks with these coefficients, a block in each row.
arrays::Plane inverse_dct(const Coefficients& blocks);

}  // namespace atomsmith::restoration
