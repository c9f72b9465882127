#include "atomsmith/denoise.h"

#include <algorithm>
#include <cmath>
#include <limits>

#include "atomsmith/learn.h"
#include "base/check.h"
#include "base/job.h"
#include "coding/chunks.h"
#include "imaging/noise_model.h"
#include "imaging/paper.h"
#include "imaging/patches.h"
#include "imaging/pipeline.h"
#include "imaging/presets.h"

namespace atomsmith {
namespace {

void check(const DenoiseOptions& options) {
  if (options.sigma) require_at_least("sigma", *options.sigma, 0);
  require_between("strength", options.strength, 0, 100);
  if (options.peak) {
    require(std::isfinite(*options.peak) && *options.peak > 0, "peak",
            "must be finite and above 0, but is ", *options.peak);
  }
  if (options.algorithm) check_patch_learner(*options.algorithm, "algorithm");
  if (options.dictionary) {
    require(!options.algorithm, "algorithm",
            "has no use with a dictionary, which is not learned again");
    const Matrix<float> atoms = options.dictionary->cast<float>();
    check_dictionary<float>(atoms, "dictionary");
    patch_size(atoms);
  }
}

Matrix<float> denoise_as_in_paper(const Picture& picture, double sigma,
                                  const DenoiseOptions& options, const Job& job) {
  paper::Settings settings{.sigma = sigma * options.strength,
                           .peak = options.peak.value_or(picture.white()),
                           .seed = options.seed};
  if (options.algorithm) settings.algorithm = *options.algorithm;
  paper::check_peak(picture, settings.peak);
  if (!options.dictionary) return paper::denoise(picture, settings, job);
  Matrix<float> dictionary = options.dictionary->cast<float>();
  paper::denoise_with(picture, dictionary, settings, job);
  return dictionary;
}

/// Fills in the picture's result, and returns the dictionary.
Matrix<float> denoise_picture(const Picture& picture, NoiseModel model,
                              const DenoiseOptions& options, const Job& job) {
  const double range = picture.highest() - picture.lowest();
  // Noise far above the picture's range flattens it just as well, and keeps the planes in range.
  model.sigma = std::min(model.sigma, 1e3 * range);
  if (model.sigma < std::numeric_limits<double>::min() || options.strength == 0) {
    if (options.dictionary) return options.dictionary->cast<float>();
    const bool paper = options.preset == Preset::kPaper;
    return overcomplete_dct<float>(
        kPatchLength, paper ? paper::kAtoms : recipe_of(options.preset, 1).first.atoms);
  }
  if (options.preset == Preset::kPaper)
    return denoise_as_in_paper(picture, model.sigma, options, job);
  return remove_noise(picture, model, options, job);
}

}  // namespace

template <Sample T>
Denoised<T> denoise(const ImageView<T>& image, const DenoiseOptions& options,
                    const Execution& execution) {
  check(options);
  const Job job(execution, "denoising");
  Denoised<T> result;
  const Picture picture(image, result.image, {}, job.part(0, 0));
  const NoiseModel model = options.sigma ? white_noise(picture, *options.sigma)
                                         : estimate_noise(picture, job.part(0, 0));
  result.sigma = model.sigma;
  result.dictionary = denoise_picture(picture, model, options, job);
  job.report(1);
  return result;
}

template Denoised<std::uint8_t> denoise(const ImageView<std::uint8_t>&, const DenoiseOptions&,
                                        const Execution&);
template Denoised<std::uint16_t> denoise(const ImageView<std::uint16_t>&, const DenoiseOptions&,
                                         const Execution&);
template Denoised<float> denoise(const ImageView<float>&, const DenoiseOptions&, const Execution&);
template Denoised<double> denoise(const ImageView<double>&, const DenoiseOptions&,
                                  const Execution&);

}  // namespace atomsmith
