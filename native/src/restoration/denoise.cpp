#include "atomsmith/denoise.h"

#include <algorithm>
#include <cmath>
#include <limits>

#include "arrays/images.h"
#include "atomsmith/learn.h"
#include "base/check.h"
#include "base/job.h"
#include "coding/checks.h"
#include "restoration/fitted/tables.h"
#include "restoration/multiscale.h"
#include "restoration/noise/estimate.h"
#include "restoration/noisy_part.h"
#include "restoration/paper/paper.h"
#include "restoration/patches.h"

namespace atomsmith {
namespace restoration {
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
    coding::check_dictionary<float>(atoms, "dictionary");
    patch_size(atoms);
  }
}

Recipe recipe_of(Preset preset, std::size_t channels) {
  const Recipes all = fitted::recipes();
  const bool grey = channels == 1;
  if (preset == Preset::kFast) return grey ? all.fast_grey : all.fast_colour;
  if (preset == Preset::kBalanced) return grey ? all.balanced_grey : all.balanced_colour;
  return grey ? all.best_grey : all.best_colour;
}

/// The dictionary of a result for which nothing was learned.
Matrix<float> starting_dictionary(const DenoiseOptions& options) {
  if (options.dictionary) return options.dictionary->cast<float>();
  const bool paper = options.preset == Preset::kPaper;
  return overcomplete_dct<float>(kPatchLength,
                                 paper ? paper::kAtoms : recipe_of(options.preset, 1).first.atoms);
}

Removal remove_as_in_paper(const arrays::Raster& raster, double sigma, double white,
                           const DenoiseOptions& options, arrays::Target target, const Job& job) {
  paper::Settings settings{
      .sigma = std::min(sigma, 1e3 * (raster.highest() - raster.lowest())) * options.strength,
      .peak = options.peak.value_or(white),
      .seed = options.seed};
  if (options.algorithm) settings.algorithm = *options.algorithm;
  paper::check_peak(raster, settings.peak);
  // Learning takes about as long as coding 512×512 samples.
  const double samples = 1.0 * raster.box().count() * raster.channels().size();
  const bool learned = !options.dictionary && settings.algorithm != "dct";
  const double learning = learned ? 1 / (1 + samples / (512 * 512)) : 0;
  Removal removal{starting_dictionary(options)};
  if (learned) {
    removal.dictionary =
        paper::learn_dictionary(paper::training_patches(raster, settings), settings,
                                job.part(0, learning, "learning"), [](auto&&...) {});
  }
  removal.flux =
      paper::denoise_with(raster, removal.dictionary, settings, target, job.part(learning, 1));
  return removal;
}

struct Outcome {
  double sigma;
  Matrix<float> dictionary;
};

/// The target starts as a copy of the samples. `white` is the value of white in their type.
Outcome denoise(const arrays::Layout& colours, double white, const DenoiseOptions& options,
                arrays::Target target, const Job& job) {
  const arrays::Raster raster(colours, {arrays::transparent_pixels(colours), options.no_data},
                              job.at_start());
  const double measuring = options.sigma ? 0 : 0.05;
  const std::optional<NoisyPart> part = options.sigma
                                            ? all_that_varies(raster, job.at_start())
                                            : find_noisy_part(raster, job.part(0, measuring / 2));
  if (!part) return {options.sigma.value_or(0), starting_dictionary(options)};
  const auto& [pyramid, tones] = *part;
  const NoiseModel model =
      options.sigma
          ? white_noise(pyramid.raster(), tones, std::vector(tones.size(), *options.sigma))
          : estimate_noise(pyramid, tones, job.part(measuring / 2, measuring));
  const double sigma = options.sigma.value_or(model.sigma);
  if (sigma < std::numeric_limits<double>::min() || options.strength == 0) {
    return {sigma, starting_dictionary(options)};
  }
  const Job removing = job.part(measuring, 1);
  Removal removal =
      options.preset == Preset::kPaper
          ? remove_as_in_paper(pyramid.raster(), sigma, white, options, target, removing)
          : remove_noise(pyramid, model, recipe_of(options.preset, tones.size()),
                         fitted::scale_rules(), options, target, removing);
  removal.flux.check();
  return {sigma, std::move(removal.dictionary)};
}

template <Sample Out, Sample T>
Denoised<Out> denoise_into(const ImageView<T>& image, const DenoiseOptions& options,
                           const Execution& execution) {
  check(options);
  const Job job(execution, "denoising");
  const arrays::Layout colours = arrays::colours_of(image);
  Image<Out> result = arrays::copy_of<Out>(image, job);
  auto [sigma, dictionary] = denoise(colours, arrays::kWhite<T>, options, result.data.data(), job);
  job.report(1);
  return {std::move(result), sigma, std::move(dictionary)};
}

}  // namespace
}  // namespace restoration

template <Sample T>
Denoised<T> denoise(const ImageView<T>& image, const DenoiseOptions& options,
                    const Execution& execution) {
  return restoration::denoise_into<T>(image, options, execution);
}

template <Sample T>
Denoised<Real<T>> denoise_to_float(const ImageView<T>& image, const DenoiseOptions& options,
                                   const Execution& execution) {
  return restoration::denoise_into<Real<T>>(image, options, execution);
}

#define ATOMSMITH_INSTANTIATE(T)                                                              \
  template Denoised<T> denoise(const ImageView<T>&, const DenoiseOptions&, const Execution&); \
  template Denoised<Real<T>> denoise_to_float(const ImageView<T>&, const DenoiseOptions&,     \
                                              const Execution&);
ATOMSMITH_INSTANTIATE(std::uint8_t)
ATOMSMITH_INSTANTIATE(std::uint16_t)
ATOMSMITH_INSTANTIATE(float)
ATOMSMITH_INSTANTIATE(double)

}  // namespace atomsmith
