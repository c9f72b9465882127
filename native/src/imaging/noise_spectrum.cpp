#include "imaging/noise_spectrum.h"

#include <algorithm>
#include <cmath>

#include "base/quantile.h"

namespace atomsmith {
namespace {

/// Averages variances with their neighbours, in the logarithm.
Spectrum smoothed(const Spectrum& variances) {
  Spectrum logs = variances.log();
  for (int axis = 0; axis < 2; ++axis) {
    const Spectrum old = logs.transpose();
    logs = old;
    logs.middleRows<6>(1) +=
        0.15F * (old.topRows<6>() + old.bottomRows<6>() - 2 * old.middleRows<6>(1));
  }
  return logs.exp();
}

/// How far each block stands out from noise with these variances.
Eigen::ArrayXf activities(const Coefficients& planes, const std::vector<Spectrum>& variances) {
  Eigen::ArrayXf sums = Eigen::ArrayXf::Zero(planes[0].cols());
  for (std::size_t c = 0; c < planes.size(); ++c) {
    sums += weighted_energies(planes[c], variances[c].inverse());
  }
  return sums;
}

/// Each coefficient's variance in the blocks that are flattest without it. Leaving it out of the
/// choice keeps the choice from lowering it.
Spectrum variances_below(const Eigen::ArrayXXf& plane, const Spectrum& guess,
                         const Eigen::ArrayXf& activity, const Spectrum& bounds) {
  const Spectrum weights = guess.inverse();
  const float too_active = 1.25F * bounds.maxCoeff();
  Spectrum sums = Spectrum::Zero();
  Spectrum counts = Spectrum::Zero();
  for (Index n = 0; n < plane.cols(); ++n) {
    if (activity(n) > too_active) continue;
    const Spectrum squares = Spectrum::Map(&plane.coeffRef(0, n)).square();
    const Spectrum chosen =
        (activity(n) - squares * weights <= bounds).select(Spectrum::Ones(), 0.0F);
    sums += chosen * squares;
    counts += chosen;
  }
  const Spectrum variances = sums / counts;
  return variances.max(1e-3F * variances.mean() + kTinyVariance);
}

}  // namespace

std::vector<Spectrum> flat_variances(const Coefficients& planes,
                                     const std::vector<Spectrum>& guesses, double coarse_share,
                                     double fine_share) {
  const Eigen::ArrayXf activity = activities(planes, guesses);
  const float coarse = quantile(activity, coarse_share);
  const float fine = fine_share == coarse_share ? coarse : quantile(activity, fine_share);
  const Spectrum bounds =
      coarse + (fine - coarse) * ((squared_radii().sqrt() - 2.0F) / 5.0F).max(0).min(1).square();
  std::vector<Spectrum> variances;
  for (std::size_t c = 0; c < planes.size(); ++c) {
    variances.push_back(variances_below(planes[c], guesses[c], activity, bounds));
  }
  return variances;
}

Spectrum without_picture(Spectrum variances) {
  const Spectrum radii = squared_radii();
  const Spectrum inner =
      Spectrum::NullaryExpr([](Index u, Index v) { return u > 0 && v > 0 ? 1.0F : 0.0F; });
  // Blurred noise falls about as exp(−radius²), while a picture falls fastest at the start.
  const float near = mean_over(variances, inner * ring(8, 13));
  const float far = mean_over(variances, inner * ring(17, 26));
  const float rate = std::max(std::log(near / far), 0.0F) / 11;
  const Spectrum ceiling = near * (rate * (10 - radii)).exp();
  variances = (radii < 8).select(variances.min(2.0F * ceiling), variances);
  variances.row(0) = variances.row(0).min(1.1F * std::exp(rate) * variances.row(1));
  variances.col(0) = variances.col(0).min(1.1F * std::exp(rate) * variances.col(1));
  variances(0, 0) = (variances(0, 1) + variances(1, 0)) / 2;
  return smoothed(variances);
}

std::vector<Spectrum> flat_spectra(const Coefficients& planes) {
  std::vector<Spectrum> variances;
  for (const Eigen::ArrayXXf& plane : planes) {
    const float typical = quantile(weighted_energies(plane, band(1, 14)), 0.5) / 63;
    variances.emplace_back(Spectrum::Constant(typical + kTinyVariance));
  }
  for (int round = 0; round < 2; ++round) {
    variances = flat_variances(planes, variances, 0.12, 0.12);
    for (Spectrum& plane : variances) plane = without_picture(plane);
  }
  return variances;
}

}  // namespace atomsmith
