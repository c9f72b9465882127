#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>

#include "atomsmith/execution.h"
#include "atomsmith/image.h"
#include "atomsmith/matrix.h"

namespace atomsmith {

enum class Preset : std::uint8_t { kFast, kBalanced, kBest, kPaper };
constexpr auto names_of(Preset /*tag*/) { return std::array{"fast", "balanced", "best", "paper"}; }

struct DenoiseOptions {
  std::optional<double> sigma;
  Preset preset = Preset::kBalanced;
  double strength = 1;
  std::optional<std::string> algorithm;
  std::optional<Matrix<double>> dictionary;
  std::optional<double> peak;
  std::uint32_t seed = 0;

  void describe(auto&& field) {
    field("sigma", sigma,
          "The deviation of white noise, in the image's units. Estimated if absent.");
    field("preset", preset, "Speed against quality; paper is section 6.2 of the PURE-DLA paper.");
    field("strength", strength, "Scales the noise that is removed: below 1 keeps more grain.");
    field("algorithm", algorithm, "The learner of the patch dictionary, or dct for none.");
    field("dictionary", dictionary,
          "A dictionary from an earlier result, to use without learning.");
    field("peak", peak, "The value of white, for the paper preset: 255, 65535 or 1 by type.");
    field("seed", seed, "Fixes every random choice.");
  }
};

template <Sample T>
struct Denoised {
  Image<T> image;
  double sigma = 0;
  Matrix<float> dictionary;
};

/// Removes the noise from a picture. The result has the input's type, and its alpha unchanged.
template <Sample T>
Denoised<T> denoise(const ImageView<T>& image, const DenoiseOptions& options = {},
                    const Execution& execution = {});

}  // namespace atomsmith
