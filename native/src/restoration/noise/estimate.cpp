#include "restoration/noise/estimate.h"

#include <algorithm>
#include <bit>
#include <cmath>

#include "restoration/fitted/tables.h"

namespace atomsmith::restoration {
namespace {

/// No plane is taken to have less than this share of the noise of another, nor any octave of that
/// of the next. What it does hold then is rounding, and leaks from the others.
const float kLeastShare = std::log(0.05F);

/// Noise below this share of the flat blocks, in every plane and octave, is taken for none.
const float kNegligible = std::log(0.2F);

Prediction predict(const Evidence& evidence, Index plane) {
  const Vector<float> outputs = evaluate(fitted::noise_network(), evidence.features(plane));
  std::array<float, sizeof(Prediction) / sizeof(float)> fields{};
  std::copy_n(outputs.begin(), fields.size(), fields.begin());
  return std::bit_cast<Prediction>(fields);
}

Spectrum spectrum_of(const Evidence& evidence, Index plane, const Prediction& prediction) {
  Spectrum spectrum;
  for (int k = 0; k < kOctaves; ++k) {
    const float density =
        evidence.flat_density(plane, k) + std::clamp(prediction.density[k], -8.0F, 3.0F);
    const float picture = evidence.planes[plane][std::min(k, kMeasuredScales - 1)].fine_mean;
    const float half = evidence.orientation(plane) * prediction.anisotropy[k] / 2;
    spectrum[k] = {density, std::clamp(picture - density, 0.0F, 1.5F), {half, -half}};
  }
  return spectrum;
}

void raise_weakest(std::vector<Spectrum>& spectra) {
  for (int k = kOctaves - 1; k >= 0; --k) {
    float strongest = spectra[0][k].density;
    for (const Spectrum& spectrum : spectra) strongest = std::max(strongest, spectrum[k].density);
    for (Spectrum& spectrum : spectra) {
      const float next = spectrum[std::min(k + 1, kOctaves - 1)].density;
      spectrum[k].density = std::max(spectrum[k].density, std::max(strongest, next) + kLeastShare);
    }
  }
}

double sigma_of(const NoiseModel& model) {
  double variance = 0;
  for (const Spectrum& spectrum : model.spectra) {
    for (int k = 0; k < kOctaves; ++k) {
      // An octave holds three quarters of the frequencies that the finer ones leave.
      variance +=
          std::exp(2 * spectrum[k].density) * std::pow(0.25, k) * (k + 1 < kOctaves ? 0.75 : 1);
    }
  }
  double step = 0;
  for (const ChannelNoise& channel : model.channels) step = std::hypot(step, channel.units.step);
  return step * std::sqrt(variance) / static_cast<double>(model.channels.size());
}

}  // namespace

NoiseModel estimate_noise(const arrays::Pyramid& pyramid, std::span<const Tones> tones,
                          const Job& job) {
  const auto survey = Survey::of(pyramid, tones, fitted::level_prior(), job.part(0, 0.6));
  if (!survey) return {};
  Evidence evidence = survey->evidence({}, job.part(0.6, 0.8));
  const Prediction overall = predict(evidence, 0);
  if (overall.white_odds > 0) {
    const float correction = std::exp(std::clamp(overall.white_correction, -3.0F, 1.0F));
    for (double& sigma : evidence.white_sigmas) sigma *= correction;
    return white_noise(pyramid.raster(), tones, evidence.white_sigmas);
  }
  const auto limited = [](float trust) { return std::clamp(trust, 0.0F, 1.2F); };
  evidence = survey->evidence({limited(overall.trust.brightness), limited(overall.trust.position)},
                              job.part(0.8, 1));
  std::vector<Prediction> predictions;
  for (Index p = 0; p < std::ssize(tones); ++p) predictions.push_back(predict(evidence, p));
  const auto is_negligible = [](const Prediction& prediction) {
    return std::ranges::max(prediction.density) < kNegligible;
  };
  if (std::ranges::all_of(predictions, is_negligible)) return {};
  NoiseModel model = evidence.model;
  for (Index p = 0; p < std::ssize(tones); ++p) {
    model.spectra.push_back(spectrum_of(evidence, p, predictions[p]));
  }
  raise_weakest(model.spectra);
  model.sigma = sigma_of(model);
  return model;
}

}  // namespace atomsmith::restoration
