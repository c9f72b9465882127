#include <cmath>

#include "coding/stable/solvers.h"
#include "linalg/orthonormal.h"
#include "simd/eigen.h"

namespace atomsmith::coding {
namespace {

using Values = StableFit::Values;

/// Of a signal's or an atom's energy. What is left below it is mere rounding.
constexpr double kRounding = 1e-28;

std::vector<int> members_of(const BlockLayout& layout, Index block) {
  std::vector<int> members(layout.block_size[block]);
  for (Index i = 0; i < std::ssize(members); ++i) {
    members[i] = static_cast<int>(layout.layer_start[i] + block);
  }
  return members;
}

/// Dᵀ with an orthonormal basis in place of each block, and so with unit atoms.
simd::Padded<double> bases_of(const simd::Padded<double>& transposed, const BlockLayout& layout) {
  simd::Padded<double> bases(transposed.rows(), transposed.cols());
  for (Index block = 0; block < layout.blocks(); ++block) {
    const std::vector<int> members = members_of(layout, block);
    Matrix<double> basis = view(transposed)(members, Eigen::placeholders::all).transpose();
    linalg::orthonormalise<double>(basis, Matrix<double>::Zero(basis.rows(), basis.cols()));
    view(bases)(members, Eigen::placeholders::all) = basis.transpose();
  }
  return bases;
}

}  // namespace

bool solve_greedy(StableFit& fit, const StopRule& stop, Selection selection,
                  const BlockLayout& layout) {
  const simd::Padded<double> bases = bases_of(fit.transposed(), layout);
  const double energy = fit.residual().squaredNorm();
  Values distances = Values::Ones(bases.rows());  // For ORMP, ‖d − P_I d‖².
  Values eligible = Values::Ones(layout.blocks());
  Index taken = 0;
  for (Index moves = 16 * bases.rows() + 64; moves > 0; --moves) {
    const Values residual = fit.residual();
    if (residual.norm() <= stop.residual) return true;
    if ((stop.nonnegative ? fit.size() : taken) == stop.steps) return stop.counts_atoms;

    Values gains = fit.correlate(bases, residual);
    if (stop.nonnegative) gains = gains.cwiseMax(0);
    gains = gains.array().square() / distances.array().max(1e-15);
    Values scores = Values::Zero(layout.blocks());
    for (Index i = 0; i < layout.layers(); ++i) {
      scores.head(layout.layer_size(i)) +=
          gains.segment(layout.layer_start[i], layout.layer_size(i));
    }
    Index block = 0;
    if (scores.cwiseProduct(eligible).maxCoeff(&block) <= kRounding * energy) return false;
    if (fit.size() + layout.block_size[block] > stop.atoms) return true;

    const Index before = fit.size();
    for (const int atom : members_of(layout, block)) fit.join({atom, stop.nonnegative ? 1.0 : 0.0});
    if (fit.size() == before) {
      eligible[block] = 0;
      continue;
    }
    ++taken;
    if (selection == Selection::kErrorDrop) {
      distances -= fit.correlate(bases, fit.qr().last_q()).cwiseAbs2();
    }
    fit.refit(0);
  }
  return false;
}

}  // namespace atomsmith::coding
