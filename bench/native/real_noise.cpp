#include <cmath>

#include "arrays/filters.h"
#include "atomsmith/describe.h"
#include "atomsmith/text.h"
#include "inputs.h"
#include "restoring.h"

namespace atomsmith::bench {
namespace {

using Bytes = std::uint8_t;

std::vector<Case<Bytes>> real_cases(const std::string& set) {
  std::vector<Case<Bytes>> cases;
  for (const auto& [noisy, clean] : real_pairs(set)) cases.push_back({clean, noisy});
  return cases;
}

/// With no options but the preset. With a size, of the set's first pair as a mosaic of that size.
void add_real_denoising(Preset preset, const std::string& set, const Runners& runners,
                        int width = 0, int height = 0) {
  const std::string size = width > 0 ? text("/", width, "x", height) : "";
  add(text("denoise/", name_of(preset), "/real/", set, size), runners, [=] {
    std::vector<Case<Bytes>> cases = real_cases(set);
    if (width > 0) {
      cases = {{mosaic<Bytes>(cases[0].clean, width, height),
                mosaic<Bytes>(cases[0].damaged, width, height)}};
    }
    const DenoiseOptions options{.preset = preset};
    return restoring_work("denoise", std::move(cases), options,
                          [=](const Case<Bytes>& each, const Execution& how) {
                            return denoise(each.damaged.view(), options, how).image;
                          });
  });
}

Image<Bytes> gaussian_blur(Image<Bytes> image, double deviation) {
  const arrays::Box box{{0, image.channels}, {0, image.width}, {0, image.height}};
  using Samples = Eigen::Array<Bytes, Eigen::Dynamic, Eigen::Dynamic, Eigen::RowMajor>;
  auto samples = Samples::Map(image.data.data(), box.lines(), image.channels);
  const int radius = static_cast<int>(std::ceil(4 * deviation));
  Eigen::ArrayXf taps = Eigen::ArrayXf::LinSpaced(2 * radius + 1, -radius, radius);
  taps = (-taps.square() / (2 * deviation * deviation)).exp();
  taps /= taps.sum();
  arrays::Plane plane = samples.cast<float>();
  for (const int axis : {1, 2}) plane = convolved(plane, box, axis, {taps.begin(), taps.end()});
  samples = plane.round().cast<Bytes>();
  return image;
}

/// The baseline: the one Gaussian blur that suits the whole set best, chosen with the truth.
void add_blur(const std::string& set) {
  add("blur/real/" + set, kOneThread, [=] {
    const auto work_for = [cases = real_cases(set)](double deviation) {
      return restoring_work("denoise", cases, DenoiseOptions{},
                            [=](const Case<Bytes>& each, const Execution& /*how*/) {
                              return gaussian_blur(each.damaged, deviation);
                            });
    };
    const auto quality_of = [&](double deviation) {
      const Work work = work_for(deviation);
      work.run({});
      return work.quality();
    };
    double deviation = 0.3;
    while (quality_of(deviation + 0.1) > quality_of(deviation)) deviation += 0.1;
    return work_for(deviation);
  });
}

}  // namespace

void add_real_noise() {
  if (real_folder() == nullptr) return;
  for (const char* set : {"cameras-cc", "cameras-polyu", "microscopes-fmd"}) {
    for (const Preset preset : {Preset::kFast, Preset::kBalanced, Preset::kBest}) {
      add_real_denoising(preset, set, kOneThread);
    }
    add_blur(set);
  }
  add_real_denoising(Preset::kBalanced, "cameras-cc", kMachines + kInterfaces, 1000, 1000);
  add_real_denoising(Preset::kBalanced, "cameras-cc", {"native/all"}, 6000, 4000);
}

}  // namespace atomsmith::bench
