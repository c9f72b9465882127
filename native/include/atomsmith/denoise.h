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
  /// As given, or the root-mean-square deviation of the noise that was found, whatever its kind.
  double sigma = 0;
  /// The first estimate's atoms: one square patch in each column, row by row.
  Matrix<float> dictionary;
};

/// Removes the noise from a picture. The result has the input's type, and its alpha unchanged.
///
///   Image<std::uint8_t> clean = denoise(photo.view()).image;
///
/// Without a sigma, the noise may differ by channel and brightness, and be correlated. It is made
/// white, and the patches are coded down to it with a dictionary learned from the picture. Groups
/// of similar patches then get dictionaries of their own, in more passes the slower the preset.
template <Sample T>
Denoised<T> denoise(const ImageView<T>& image, const DenoiseOptions& options = {},
                    const Execution& execution = {});

}  // namespace atomsmith
