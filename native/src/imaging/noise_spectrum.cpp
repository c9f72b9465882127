#include "imaging/noise_spectrum.h"

#include <algorithm>
#include <cmath>
#include <optional>

#include "base/quantile.h"

namespace atomsmith {
namespace {

constexpr float kTiny = 1e-20F;

/// See Evidence::unevenness.
constexpr float kMostUneven = 2.5F;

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
  variances = (radii < 8).select(variances.min(2.0F * ceiling), variances);
  variances.row(0) = variances.row(0).min(1.1F * std::exp(rate) * variances.row(1));
  variances.col(0) = variances.col(0).min(1.1F * std::exp(rate) * variances.col(1));
  variances(0, 0) = (variances(0, 1) + variances(1, 0)) / 2;
  return variances;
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
Spectrum flat_variances(const Eigen::ArrayXXf& plane, const Spectrum& guess,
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
  return smoothed(without_picture(variances.max(1e-3F * variances.mean() + kTiny)));
}

/// Measures again, on the given shares of the blocks for the lowest and for the highest
/// frequencies.
void remeasure(const Coefficients& planes, std::vector<Spectrum>& variances, double coarse_share,
               double fine_share) {
  const Eigen::ArrayXf activity = activities(planes, variances);
  const float coarse = quantile(activity, coarse_share);
  const float fine = fine_share == coarse_share ? coarse : quantile(activity, fine_share);
  const Spectrum bounds =
      coarse + (fine - coarse) * ((squared_radii().sqrt() - 2.0F) / 5.0F).max(0).min(1).square();
  for (std::size_t c = 0; c < planes.size(); ++c) {
    variances[c] = flat_variances(planes[c], variances[c], activity, bounds);
  }
}

/// The variance at the highest frequencies, in the blocks that are flattest at the others.
float white_variance(const Eigen::ArrayXXf& plane) {
  const Spectrum fine = band(8, 14);
  const Eigen::ArrayXf coarse = weighted_energies(plane, band(1, 7));
  const Eigen::ArrayXf chosen = (coarse <= quantile(coarse, 0.15)).cast<float>();
  return (chosen * weighted_energies(plane, fine)).sum() / chosen.sum() / fine.sum();
}

/// A peak that stands above both the low frequencies and the rest is a periodic pattern, such as
/// the screen of a print. Its energy lies in a band far narrower than a coefficient's.
Spectrum with_higher_peaks(const Spectrum& variances) {
  const float around =
      std::max(variances.block<2, 2>(1, 1).minCoeff(), 2 * quantile(variances.reshaped(), 0.5));
  return (squared_radii() >= 8).select(variances * (variances / around).max(1).min(4), variances);
}

/// What one plane says about its noise.
struct Evidence {
  float white;
  /// The variance at middle frequencies, relative to `white`.
  float slant;
  /// How much the flattest quarter of the blocks differ in energy. Gaussian noise gives 1.4, the
  /// noise of cameras and JPEGs up to 2.5, and even a uniform texture such as grass about 3.
  float unevenness;
};

Evidence evidence_of(const Eigen::ArrayXXf& plane, const Spectrum& variances) {
  const float white = white_variance(plane) + kTiny;
  const Eigen::ArrayXf energies = weighted_energies(plane, band(2, 9) / variances) + kTiny;
  return {white, mean_over(variances, band(3, 6)) / white,
          quantile(energies, 0.25) / quantile(energies, 0.025)};
}

/// The variance of the noise, if it is white and the same in all planes.
std::optional<float> common_white(const std::vector<Evidence>& planes) {
  // Texture slants the spectrum too, but it gives itself away by being uneven.
  const auto is_white = [&](const Evidence& plane) {
    return plane.unevenness < kMostUneven && plane.slant < std::min(plane.unevenness - 0.1F, 1.6F);
  };
  if (planes.size() == 1) {
    return is_white(planes[0]) ? std::optional(planes[0].white) : std::nullopt;
  }
  // The colour differences hold little of the picture, so they are the better witnesses.
  const float white = (planes[1].white + planes[2].white) / 2;
  const float brightness = planes[0].white / white;
  const float texture = std::max(planes[0].unevenness - 0.1F, planes[0].slant * planes[0].slant);
  const bool alike = std::abs(planes[1].white / white - 1) < 0.1F && brightness > 0.8F &&
                     brightness < std::min(texture, 4.0F);
  return alike && is_white(planes[1]) && is_white(planes[2]) ? std::optional(white) : std::nullopt;
}

}  // namespace

std::vector<Spectrum> flat_spectra(const Coefficients& planes) {
  std::vector<Spectrum> variances;
  for (const Eigen::ArrayXXf& plane : planes) {
    const float typical = quantile(weighted_energies(plane, band(1, 14)), 0.5) / 63;
    variances.emplace_back(Spectrum::Constant(typical + kTiny));
  }
  for (int round = 0; round < 2; ++round) remeasure(planes, variances, 0.12, 0.12);
  return variances;
}

bool has_even_colour_noise(const Coefficients& planes, const std::vector<Spectrum>& variances) {
  if (planes.size() < 3) return false;
  const Spectrum weights = band(4, 14) / (variances[1] + variances[2]);
  const Eigen::ArrayXf first = weighted_energies(planes[1], weights);
  const Eigen::ArrayXf second = weighted_energies(planes[2], weights);
  const Eigen::ArrayXf both = first + second;
  // Unequal channels make the two differences unequal, or correlated.
  const float unequal = (first - second).sum();
  const float correlated = (weighted_energies(planes[1] + planes[2], weights) - both).sum();
  // For Gaussian noise of one level, the ratio of these quantiles is 1.42.
  return std::hypot(unequal, correlated) < 0.06F * both.sum() &&
         quantile(both, 0.9) < 1.5F * quantile(both, 0.1);
}

NoiseSpectra judge_spectra(const Coefficients& planes, std::vector<Spectrum> variances) {
  std::vector<Evidence> evidence;
  for (std::size_t c = 0; c < planes.size(); ++c) {
    evidence.push_back(evidence_of(planes[c], variances[c]));
  }
  if (const auto white = common_white(evidence)) return {{}, std::sqrt(*white)};

  // Texture lifts the low frequencies of all but the flattest blocks, while JPEG coding leaves
  // high frequencies in only some blocks.
  remeasure(planes, variances, 0.05, 0.5);
  const Spectrum brightness = variances[0];
  for (std::size_t c = 0; c < planes.size(); ++c) {
    // A plane that is more uneven than noise holds texture, and soon nothing else.
    const float belief = std::pow(std::min(kMostUneven / evidence[c].unevenness, 1.0F), 10.0F);
    variances[c] = with_higher_peaks(variances[c]) * std::max(belief, 1e-4F);
  }
  // Where texture hides the noise in brightness, there is still about as much as in the colours.
  if (planes.size() == 3) {
    variances[0] = variances[0].max(brightness.min((variances[1] + variances[2]) * 0.65F));
  }
  float variance = 0;
  for (const Spectrum& plane : variances) {
    variance += plane.mean() / static_cast<float>(planes.size());
  }
  for (std::size_t c = 0; c < planes.size(); ++c) {
    // Blotches of colour are uglier than a loss of fine colour detail, so they get a margin.
    Spectrum& plane = variances[c];
    plane *= c == 0 ? 1.05F : 2.0F;
    // Whitening must not blow up the frequencies and planes that hold almost no noise, since what
    // they do hold is rounding and leaks from the others.
    plane = plane.max(0.04F * mean_over(plane, band(1, 4))).max(0.1F * variances[0]);
  }
  for (Spectrum& plane : variances) plane = (plane / variance).sqrt();
  return {std::move(variances), std::sqrt(variance)};
}

}  // namespace atomsmith
