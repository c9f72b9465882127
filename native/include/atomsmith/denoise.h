#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <type_traits>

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
  std::optional<double> no_data;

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
    field("noData", no_data,
          "A value that marks missing samples, as NaN does. They stay as they are.");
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
///     Image<std::uint8_t> clean = denoise(photo.view()).image;
///
/// Without a sigma, the noise is measured: its level may change with channel, brightness and
/// position, and it may be correlated. At each scale that it reaches, the patches are coded down to
/// the noise with one dictionary. Groups of similar patches then get dictionaries of their own, in
/// more passes the slower the preset.
///
/// NaN, transparent pixels and, without a sigma, noise-free areas take no part and stay as they
/// are. Throws InvalidArgument if rounding to integers would change the flux of low counts.
template <Sample T>
Denoised<T> denoise(const ImageView<T>& image, const DenoiseOptions& options = {},
                    const Execution& execution = {});

/// double for double, and float for the other types.
template <Sample T>
using Real = std::conditional_t<std::same_as<T, double>, double, float>;

/// The same with a result that is not rounded, in the input's units. Counts of a few photons or
/// fewer need it.
template <Sample T>
Denoised<Real<T>> denoise_to_float(const ImageView<T>& image, const DenoiseOptions& options = {},
                                   const Execution& execution = {});

}  // namespace atomsmith
