#include "imaging/noise_spectrum.h"

#include <algorithm>
#include <cmath>

namespace atomsmith {
namespace {

float mean_over(const Spectrum& values, const Spectrum& mask) {
  return (values * mask).sum() / mask.sum();
}

/// Squared distances from frequency 0.
Spectrum squared_radii() {
  return Spectrum::NullaryExpr([](Index u, Index v) { return static_cast<float>(u * u + v * v); });
}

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

/// Even the flattest blocks hold shading at the lowest frequencies, and faint upright and level
/// edges along the axes. There the noise is taken to go on as it does next to them.
Spectrum without_picture(Spectrum variances) {
  const Spectrum radii = squared_radii();
  const Spectrum inner =
      Spectrum::NullaryExpr([](Index u, Index v) { return u > 0 && v > 0 ? 1.0F : 0.0F; });
  const auto ring = [&](float from, float to) {
    return mean_over(variances, inner * (radii >= from && radii <= to).cast<float>());
  };
  // Blurred noise falls about as exp(−radius²), while a picture falls fastest at the start.
  const float near = ring(8, 13);
  const float rate = std::max(std::log(near / ring(17, 26)), 0.0F) / 11;
  const Spectrum ceiling = near * (rate * (10 - radii)).exp();
  variances = (radii < 8).select(variances.min(1.1F * ceiling), variances);
  variances.row(0) = variances.row(0).min(1.1F * std::exp(rate) * variances.row(1));
  variances.col(0) = variances.col(0).min(1.1F * std::exp(rate) * variances.col(1));
  variances(0, 0) = (variances(0, 1) + variances(1, 0)) / 2;
  return variances;
}

/// How far each block stands out from noise with these variances.
Eigen::ArrayXf activities(const std::vector<Eigen::ArrayXXf>& planes,
                          const std::vector<Spectrum>& variances) {
  Eigen::ArrayXf sums = Eigen::ArrayXf::Zero(planes[0].cols());
  for (std::size_t c = 0; c < planes.size(); ++c)
    sums += weighted_energies(planes[c], variances[c].inverse());
  return sums;
}

/// Each coefficient's variance in the blocks that are flattest without it. Leaving it out of the
/// choice keeps the choice from lowering it.
Spectrum flat_variances(const Eigen::ArrayXXf& plane, const Spectrum& guess,
                        const Eigen::ArrayXf& activity, float bound) {
  const Spectrum weights = guess.inverse();
  Spectrum sums = Spectrum::Zero();
  Spectrum counts = Spectrum::Zero();
  for (Index n = 0; n < plane.cols(); ++n) {
    if (activity(n) > bound * 1.25F) continue;
    const Spectrum squares = Spectrum::Map(&plane.coeffRef(0, n)).square();
    const Spectrum chosen = (activity(n) - squares * weights <= bound).cast<float>();
    sums += chosen * squares;
    counts += chosen;
  }
  return sums / counts;
}

/// Whitening must not blow up the frequencies and planes that hold almost no noise, since what
/// they do hold is rounding and leaks from the others.
void raise_valleys(std::vector<Spectrum>& variances) {
  for (Spectrum& plane : variances) {
    plane = plane.max(0.02F * mean_over(plane, band(1, 4))).max(0.1F * variances[0]);
  }
}

/// The variance at the highest frequencies, in the blocks that are flattest at the others.
float white_variance(const std::vector<Eigen::ArrayXXf>& planes) {
  const int split = 8;
  const Spectrum fine = band(split, 14);
  float sum = 0;
  for (const Eigen::ArrayXXf& plane : planes) {
    const Eigen::ArrayXf coarse = weighted_energies(plane, band(1, split - 1));
    const Eigen::ArrayXf chosen = (coarse <= quantile(coarse, 0.15)).cast<float>();
    sum += (chosen * weighted_energies(plane, fine)).sum() / chosen.sum() / fine.sum();
  }
  return sum / static_cast<float>(planes.size());
}

}  // namespace

NoiseSpectra measure_spectra(const std::vector<Eigen::ArrayXXf>& planes, bool /*doubtful*/) {
  const float white = white_variance(planes);
  const float tiny = 1e-4F * white + 1e-20F;
  std::vector<Spectrum> variances(planes.size(), Spectrum::Constant(white + tiny));
  std::vector<Spectrum> raw = variances;
  Eigen::ArrayXf activity;
  for (int round = 0; round < 3; ++round) {
    activity = activities(planes, variances);
    const float bound = quantile(activity, 0.2);
    for (std::size_t c = 0; c < planes.size(); ++c) {
      raw[c] = flat_variances(planes[c], variances[c], activity, bound) + tiny;
      variances[c] = smoothed(without_picture(raw[c]));
    }
    raise_valleys(variances);
  }
  float colour = 0;
  for (const Spectrum& plane : variances)
    colour = std::max(colour, mean_over(plane, band(3, 6)) / white);
  if (colour < 1.5F) return {{}, std::sqrt(white)};
  NoiseSpectra result;
  for (const Spectrum& plane : variances) {
    result.spectra.emplace_back(plane.sqrt());
    result.deviation += plane.mean() / static_cast<float>(planes.size());
  }
  result.deviation = std::sqrt(result.deviation);
  for (Spectrum& spectrum : result.spectra) spectrum /= result.deviation;
  return result;
}

}  // namespace atomsmith
