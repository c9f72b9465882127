#include <cmath>

#include "atomsmith/denoising_experiment.h"
#include "atomsmith/describe.h"
#include "atomsmith/inpaint.h"
#include "atomsmith/text.h"
#include "base/random.h"
#include "inputs.h"
#include "restoring.h"

namespace atomsmith::bench {
namespace {

using Pictures = std::vector<Image<float>>;
using Load = std::function<Pictures()>;

void add_denoising(Preset preset, const std::string& set, const Load& load, double sigma,
                   const Runners& runners, bool estimate = false) {
  DenoiseOptions options{.preset = preset};
  if (preset == Preset::kPaper) options.peak = 255;
  if (!estimate) options.sigma = sigma;
  add(text("denoise/", name_of(preset), "/", set, "/sigma", sigma, estimate ? "-estimated" : ""),
      runners, [=] {
        std::vector<Case<float>> cases;
        for (const Image<float>& clean : load()) {
          const auto seed = static_cast<std::uint32_t>(cases.size());
          cases.push_back({clean, add_noise(clean.view(), {sigma, seed})});
        }
        return restoring_work("denoise", std::move(cases), options,
                              [=](const Case<float>& each, const Execution& how) {
                                return denoise(each.damaged.view(), options, how).image;
                              });
      });
}

using Damage = bool (*)(int x, int y);

bool half(int x, int y) { return Random(x, y).uniform() < 0.5; }
bool scratch(int x, int y) { return std::abs(y - 0.7 * x - 40 * std::sin(x / 150.0)) < 4; }
bool dust(int x, int y) { return Random(x / 3, y / 3).uniform() < 2e-4; }
bool hole(int x, int y) { return std::hypot(x - 200, y - 200) < 50; }

template <Sample T>
Case<T> damaged(Image<T> clean, Damage missing) {
  Case<T> result{{}, clean, {{}, clean.width, clean.height}};
  for (int pixel = 0; pixel < clean.width * clean.height; ++pixel) {
    result.mask.data.push_back(missing(pixel % clean.width, pixel / clean.width) ? 255 : 0);
    if (result.mask.data.back() == 0) continue;
    std::fill_n(&result.damaged.data[Index{pixel} * clean.channels], clean.channels, 0);
  }
  result.clean = std::move(clean);
  return result;
}

/// With a width and height, the pictures are mosaics of that size.
void add_inpainting(const std::string& name, const Load& load, Damage missing,
                    const Runners& runners, int width = 0, int height = 0) {
  add("inpaint/" + name, runners, [=] {
    std::vector<Case<std::uint8_t>> cases;
    for (const Image<float>& clean : load()) {
      cases.push_back(damaged(
          mosaic<std::uint8_t>(clean, std::max(width, clean.width), std::max(height, clean.height)),
          missing));
    }
    return restoring_work("inpaint", std::move(cases), InpaintOptions{},
                          [](const Case<std::uint8_t>& each, const Execution& how) {
                            return inpaint(each.damaged.view(), each.mask.view(), {}, how);
                          });
  });
}

/// The quality targets that are set on whole sets of pictures.
void add_standard_sets() {
  const Runners all_threads{"native/all"};
  const Load set12 = [] { return standard_set("set12"); };
  add_denoising(Preset::kFast, "set12", set12, 25, all_threads);
  for (const Preset preset : {Preset::kBalanced, Preset::kBest}) {
    for (const double sigma : {15, 25, 50})
      add_denoising(preset, "set12", set12, sigma, all_threads);
    add_denoising(preset, "kodak24", [] { return standard_set("kodak24"); }, 25, all_threads);
  }
  for (const double sigma : {15, 25, 50}) {
    add_denoising(Preset::kBalanced, "set12", set12, sigma, all_threads, true);
  }
  add_inpainting("half/set12", set12, half, {"native", "scikit-image"});
}

}  // namespace

void add_imaging() {
  constexpr int kTenfold = 1619;  // The side of ten times 512×512 pixels.
  const Load grey = [] { return Pictures{grey_picture()}; };
  const Load colour = [] { return Pictures{sample("coffee")}; };
  const Load tenfold = [] { return Pictures{mosaic<float>(grey_picture(), kTenfold, kTenfold)}; };
  const Runners bm3d{"bm3dcuda-step8", "bm3dcuda-step4", "bm3dcuda-step3", "ipol-bm3d"};
  for (const Preset preset : {Preset::kFast, Preset::kBalanced, Preset::kBest, Preset::kPaper}) {
    const bool usual = preset == Preset::kBalanced;
    add_denoising(preset, "grey-set", grey_set, 20, kOneThread + (usual ? bm3d : Runners{}));
    add_denoising(
        preset, "512x512", grey, 20,
        kMachines + kInterfaces + (usual ? Runners{"node/all", "chromium/all"} : Runners{}));
    if (preset != Preset::kPaper) add_denoising(preset, "colour-600x400", colour, 25, kOneThread);
  }
  add_denoising(Preset::kBalanced, "512x512", grey, 20, kOneThread, true);
  for (const Preset preset : {Preset::kFast, Preset::kBalanced}) {
    add_denoising(preset, "1619x1619", tenfold, 20, kThreads);
  }

  add_inpainting("half/512x512", grey, half, kMachines + kInterfaces + Runners{"scikit-image"});
  add_inpainting("half/1619x1619", grey, half, kOneThread, kTenfold, kTenfold);
  add_inpainting("hole/colour-600x400", colour, hole, {"native", "scikit-image"});
  add_inpainting("scratch/colour-4000x3000", colour, scratch, kThreads + Runners{"node"}, 4000,
                 3000);
  add_inpainting("hole/colour-4000x3000", colour, hole, kOneThread, 4000, 3000);
  add_inpainting("dust/colour-4000x3000", colour, dust, kOneThread, 4000, 3000);
  if (has_standard_pictures()) add_standard_sets();
}

}  // namespace atomsmith::bench
