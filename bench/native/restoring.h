#pragma once

#include <memory>
#include <vector>

#include "atomsmith/denoising_experiment.h"
#include "experiments/product_time.h"
#include "work.h"

namespace atomsmith::bench {

template <Sample T>
struct Case {
  Image<T> clean;
  Image<T> damaged;
  Image<std::uint8_t> mask;
  Image<T> restored;
};

/// The time and the PSNR are means over the pictures.
template <Sample T, class Options>
Work restoring_work(const char* call, std::vector<Case<T>> given, const Options& options,
                    auto restore) {
  const auto cases = std::make_shared<std::vector<Case<T>>>(std::move(given));
  const auto mean = [=](auto of) {
    double sum = 0;
    for (const Case<T>& each : *cases) sum += of(each);
    return sum / static_cast<double>(cases->size());
  };
  return {.run =
              [=](const Execution& how) {
                for (Case<T>& each : *cases) each.restored = restore(each, how);
              },
          .quality =
              [=] {
                return mean([](const Case<T>& each) {
                  return psnr(each.restored.view(), each.clean.view(), {.peak = 255});
                });
              },
          .quality_unit = "dB",
          .product_seconds =
              [=] {
                const double pixels =
                    mean([](auto& each) { return each.clean.width * each.clean.height; });
                return experiments::picture_product_seconds() * pixels / (512 * 512);
              },
          .pieces = static_cast<double>(cases->size()),
          .describe =
              [=](Recipe& recipe) {
                recipe.set_call(call, options);
                for (const Case<T>& each : *cases) {
                  recipe.add("clean", each.clean);
                  recipe.add("image", each.damaged);
                  if (!each.mask.data.empty()) recipe.add("mask", each.mask);
                }
              }};
}

}  // namespace atomsmith::bench
