#include "atom_sheet.h"

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <numeric>

#include "atomsmith/rounding.h"

namespace atomsmith::cli {
namespace {

using Pixels = Eigen::Array<std::uint8_t, Eigen::Dynamic, Eigen::Dynamic, Eigen::RowMajor>;

constexpr Index kTileSide = 32;
constexpr Index kGap = 2;
constexpr std::uint8_t kWhite = 255;

/// The atom's values lie in [-1, 1].
Pixels draw_patch(const Vector<double>& atom, Index side) {
  const Index zoom = std::max<Index>(1, kTileSide / side);
  return Pixels::NullaryExpr(side * zoom, side * zoom, [&](Index y, Index x) {
    return to_sample<std::uint8_t>(127.5 * (1 + atom[(y / zoom * side) + (x / zoom)]));
  });
}

Pixels draw_bars(const Vector<double>& atom) {
  constexpr Index kMiddle = kTileSide / 2;
  const Index zoom = std::max<Index>(1, 2 * kTileSide / atom.size());
  return Pixels::NullaryExpr(kTileSide + 1, atom.size() * zoom, [&](Index y, Index x) {
    const Index tip = kMiddle - std::lround(kMiddle * atom[x / zoom]);
    return y >= std::min(tip, kMiddle) && y <= std::max(tip, kMiddle) ? std::uint8_t{0} : kWhite;
  });
}

Pixels draw_atom(const Vector<double>& atom) {
  const double peak = atom.cwiseAbs().maxCoeff();
  const Vector<double> scaled = atom / (peak > 0 ? peak : 1);
  const Index side = std::lround(std::sqrt(atom.size()));
  return side * side == atom.size() ? draw_patch(scaled, side) : draw_bars(scaled);
}

}  // namespace

Picture draw_atoms(const Matrix<double>& dictionary, const std::vector<int>& blocks) {
  const Index atoms = dictionary.cols();
  std::vector<Index> order(atoms);
  std::iota(order.begin(), order.end(), 0);
  if (!blocks.empty()) std::ranges::stable_sort(order, {}, [&](Index k) { return blocks[k]; });

  const Pixels first = draw_atom(dictionary.col(0));
  const Index step_x = first.cols() + kGap;
  const Index step_y = first.rows() + kGap;
  const Index across = std::clamp<Index>(std::lround(std::sqrt(atoms * step_y / step_x)), 1, atoms);
  const Index width = (across * step_x) + kGap;
  const Index height = ((atoms + across - 1) / across * step_y) + kGap;

  std::vector<std::uint8_t> samples(width * height, kWhite / 4);
  Eigen::Map<Pixels> sheet(samples.data(), height, width);
  for (Index i = 0; i < atoms; ++i) {
    sheet.block(kGap + (i / across * step_y), kGap + (i % across * step_x), first.rows(),
                first.cols()) = draw_atom(dictionary.col(order[i]));
  }
  return {.samples = std::move(samples),
          .width = static_cast<int>(width),
          .height = static_cast<int>(height)};
}

}  // namespace atomsmith::cli
