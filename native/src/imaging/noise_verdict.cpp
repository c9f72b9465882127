#include "imaging/noise_verdict.h"

#include <algorithm>
#include <cmath>
#include <optional>

#include "base/quantile.h"

namespace atomsmith {
namespace {

/// See Evidence::unevenness.
constexpr float kMostUneven = 2.5F;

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
  const float middle = mean_over(variances, band(3, 6));
  // A fine weave can fill the highest frequencies, and leave the middle ones.
  const float white = std::min(white_variance(plane), 1.15F * middle) + kTinyVariance;
  const Eigen::ArrayXf energies = weighted_energies(plane, band(2, 9) / variances) + kTinyVariance;
  return {white, middle / white, quantile(energies, 0.25) / quantile(energies, 0.025)};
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

/// How likely a flat spectrum is to be noise, and not a texture that covers the whole picture.
/// `share` is how much of the picture's coarse energy it would explain. The weights are a
/// logistic fit; docs/denoising.md names the pictures.
float belief_in(const Spectrum& flat, float unevenness, float share) {
  const Spectrum logs = flat.log();
  // Noise is the same across and down, and it is rarely all that a picture holds.
  const float lopsided = mean_over((logs - logs.transpose()).abs(), band(1, 7)) + 0.03F;
  // What made the noise coarse has also cut off its highest frequencies. Texture only thins out.
  const float middle = mean_over(logs, ring(29, 45));
  const float fall =
      std::max(mean_over(logs, ring(16, 26)) - middle, middle - mean_over(logs, ring(49, 98)));
  const Spectrum both_ways = flat.min(flat.transpose());
  const bool screened = (with_higher_peaks(both_ways) > 3 * both_ways).any();
  const float odds = 2 - 12.6F * std::log(unevenness) - std::log(lopsided) -
                     11.4F * lopsided * share + 6.8F * fall + (screened ? 3.0F : 0.0F);
  return 1 / (1 + std::exp(std::min(-odds, 50.0F)));
}

/// The variance of the white noise under a texture: what the spectrum levels off at.
float floor_of(const Spectrum& flat) {
  const float fall = mean_over(flat, ring(29, 45)) / mean_over(flat, ring(49, 98));
  // A texture alone falls about threefold between these rings.
  return quantile(flat.reshaped(), 0.1) * std::clamp((3 - fall) / 2, 0.05F, 1.0F);
}

}  // namespace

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

  const std::vector<Spectrum> flat = flat_variances(planes, variances, 0.15, 0.15);
  // Texture lifts the low frequencies of all but the flattest blocks, while JPEG coding leaves
  // high frequencies in only some blocks.
  const std::vector<Spectrum> measured = flat_variances(planes, variances, 0.05, 0.5);
  const float share =
      std::min((flat[0] * band(1, 2)).sum() /
                   (weighted_energies(planes[0], band(1, 2)).mean() + kTinyVariance),
               1.0F);
  std::vector<float> floors;
  for (std::size_t c = 0; c < planes.size(); ++c) {
    floors.push_back(floor_of(variances[c]));
    const Spectrum coloured = (with_higher_peaks(without_picture(measured[c])) - floors[c]).max(0);
    variances[c] = floors[c] + belief_in(flat[c], evidence[c].unevenness, share) * coloured;
  }
  // Where texture hides the noise in brightness, there is still about as much as in the colours.
  if (planes.size() == 3) {
    variances[0] =
        variances[0].max(without_picture(measured[0]).min((variances[1] + variances[2]) * 0.65F));
  }
  const bool textured = variances[0].mean() < 0.3F * flat[0].mean();
  float variance = 0;
  for (const Spectrum& plane : variances) {
    variance += plane.mean() / static_cast<float>(planes.size());
  }
  for (std::size_t c = 0; c < planes.size(); ++c) {
    // Blotches of colour are uglier than a loss of fine colour detail, so they get a margin.
    Spectrum& plane = variances[c];
    plane += (c == 0 ? 0.05F : 1.0F) * (plane - floors[c]);
    // Whitening must not blow up the frequencies and planes that hold almost no noise, since what
    // they do hold is rounding and leaks from the others.
    plane = plane.max(0.04F * mean_over(plane, band(1, 4))).max(0.1F * variances[0]);
  }
  for (Spectrum& plane : variances) plane = (plane / variance).sqrt();
  return {std::move(variances), std::sqrt(variance), textured};
}

}  // namespace atomsmith
