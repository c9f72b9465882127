// The core's restoration, with its fitted tables passed in, for probe.py. Requests and replies are
// JSON. Pictures are floats, pixel by pixel.

#include <nlohmann/json.hpp>
#include <string>

#include "restoration/fitted/tables.h"
#include "restoration/inpainting/fill.h"
#include "restoration/multiscale.h"
#include "restoration/noise/estimate.h"
#include "restoration/noisy_part.h"

namespace atomsmith::restoration {

#define FIELDS NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE
NLOHMANN_JSON_SERIALIZE_ENUM(Refit,
                             {{Refit::kCodes, "Refit::kCodes"}, {Refit::kAtoms, "Refit::kAtoms"}})
FIELDS(LevelPrior, spectral_floor, texture_scale, texture_bias, tail, stiffness, flatness,
       shading_cost, shading_floor)
FIELDS(ScaleRule::Deviation, gain, fine, coarse, detail, brightness)
FIELDS(ScaleRule::Whitening, rise, anisotropy)
FIELDS(ScaleRule::Crossover, base, fine, coarse, detail)
FIELDS(ScaleRule, deviation, whitening, crossover, tail)
FIELDS(ScaleRules::OfPlane, finest, coarser)
FIELDS(ScaleRules, grey, brightness, colour, photon_floor)
FIELDS(GroupRule, ridge, bound, sharpen, mean_gain, freedom_exponent)
FIELDS(Blend, feedback, momentum, pilot, guide, gain, taper)
FIELDS(Tuning, rule, blend)
FIELDS(Pass::Geometry, width, length, count, step, search_cols, search_rows)
FIELDS(Pass, geometry, refit, white, correlated)
FIELDS(FirstEstimate, atoms, training_patches, epochs, step, bound)
FIELDS(Recipe, first, passes)
FIELDS(Recipes, fast_grey, fast_colour, balanced_grey, balanced_colour, best_grey, best_colour)
FIELDS(InpaintingSchedule, first_threshold, last_threshold, over_relaxation, momentum)

namespace {

using namespace arrays;
using Json = nlohmann::ordered_json;

Json tables() {
  return {{"level_prior", fitted::level_prior()},
          {"scale_rules", fitted::scale_rules()},
          {"recipes", fitted::recipes()},
          {"inpainting_schedule", fitted::inpainting_schedule()}};
}

/// Each pixel has the noisy samples and then the clean ones. The output gets a plane of true noise
/// for each channel of the noisy part, divided by the fitted level, then those levels, and then
/// their shading.
Json measure(const Json& request, Layout layout, float* output) {
  layout.used.size /= 2;
  const std::optional<NoisyPart> part = find_noisy_part(Raster(layout, {}, Job()), Job());
  if (!part) return nullptr;
  const auto survey = Survey::of(part->pyramid, part->tones, request["level_prior"], Job());
  if (!survey) return nullptr;
  const Evidence evidence = survey->evidence({request["trust"][0], request["trust"][1]}, Job());
  const Raster& raster = part->pyramid.raster();
  const Box& box = raster.box();
  const NoiseModel& model = evidence.model;
  std::vector<Channel> originals = raster.channels();
  for (Channel& channel : originals) channel.places[0] += layout.used.size;
  const Region noisy = raster.read(box, model.units());
  const Region clean = raster.only(originals).read(box, model.units());
  const Index channels = noisy.channels();

  Eigen::ArrayXXf brightness(box.count(), channels);
  for (Index c = 0; c < channels; ++c)
    brightness.col(c) = clean.planes[c].reshaped<Eigen::RowMajor>();
  const std::array sizes{static_cast<float>(box[kX].size), static_cast<float>(box[kY].size)};
  auto planes = Eigen::ArrayXXf::Map(output, box.count(), 2 * channels + 1);
  const Matrix<float> monomials = monomials_of(positions_in(box, sizes));
  planes.middleCols(channels, channels) = model.deviations(brightness, monomials);
  planes.col(2 * channels) = monomials.lazyProduct(model.shading);
  Json reply{{"shape", {channels, box[kY].size, box[kX].size}},
             {"white_sigmas", evidence.white_sigmas}};
  for (Index c = 0; c < channels; ++c) {
    planes.col(c) = (noisy.planes[c].reshaped<Eigen::RowMajor>() - brightness.col(c)) /
                    planes.col(channels + c);
    const Vector<float> features = evidence.features(c);
    reply["steps"].push_back(model.channels[c].units.step);
    reply["features"].push_back(std::vector(features.begin(), features.end()));
    reply["orientations"].push_back(evidence.orientation(c));
    for (int k = 0; k < kOctaves; ++k) reply["flat_densities"][c][k] = evidence.flat_density(c, k);
  }
  return reply;
}

Json denoise(const Json& request, const Layout& layout, float* output) {
  const Raster raster(layout, {}, Job());
  const Json& sigma = request["sigma"];
  const auto part =
      sigma.is_null() ? find_noisy_part(raster, Job()) : all_that_varies(raster, Job());
  if (!part) return 0;
  const auto& [pyramid, tones] = *part;
  const NoiseModel model = sigma.is_null() ? estimate_noise(pyramid, tones, Job())
                                           : white_noise(pyramid.raster(), tones,
                                                         std::vector<double>(tones.size(), sigma));
  if (model.sigma == 0) return 0;
  // Learning the first dictionary changes too little to be worth its time here.
  return remove_noise(pyramid, model, request["recipe"], request["scale_rules"],
                      {.algorithm = "dct"}, output, Job())
      .group_atoms;
}

/// Fills the pixels that are NaN.
Json inpaint(const Json& request, const Layout& layout, float* output) {
  const Raster raster(layout, {}, Job());
  const Region picture = raster.read(layout.box, std::vector<Units>(layout.stride));
  fill_holes(raster, picture.planes[0].isNaN().cast<std::uint8_t>(), request["inpainting_schedule"],
             0, output, Job());
  return nullptr;
}

Json answer(const Json& request, const float* input, float* output) {
  if (request["call"] == "tables") return tables();
  const auto [height, width, channels] = request["shape"].get<std::array<int, 3>>();
  const Layout layout{input, {{0, width}, {0, height}}, channels, {0, channels}};
  if (request["call"] == "measure") return measure(request, layout, output);
  return request["call"] == "denoise" ? denoise(request, layout, output)
                                      : inpaint(request, layout, output);
}

}  // namespace

/// The reply lasts until the thread's next call.
extern "C" const char* atomsmith_probe(const char* request, const float* input, float* output) {
  thread_local std::string reply;
  reply = answer(Json::parse(request), input, output).dump();
  return reply.c_str();
}

}  // namespace atomsmith::restoration
