#pragma once

// Section 6.2 of the PURE-DLA paper: learn a dictionary from a noisy picture's patches, code every
// patch down to the noise, and average.

#include <cstdint>
#include <functional>
#include <string>

#include "arrays/raster.h"
#include "atomsmith/encode.h"
#include "base/job.h"

namespace atomsmith::restoration::paper {

inline constexpr int kAtoms = 256;

struct Settings {
  double sigma = 0;                ///< In the picture's units.
  double peak = 255;               ///< Its value of white.
  std::string algorithm = "pure";  ///< A learner, or dct.
  bool literal = false;
  std::uint32_t seed = 0;

  /// The paper counts in levels of which white has 255.
  [[nodiscard]] double level() const { return peak / 255; }
  [[nodiscard]] double sigma_in_levels() const { return sigma / level(); }
};

/// Throws InvalidArgument unless the peak is one that the picture could have.
void check_peak(const arrays::Raster& picture, double peak);

/// The stop rule for a patch of `length` pixels: a residual of 1.15 sigma per pixel.
CodingOptions coding(double sigma, Index length);

/// 5000 patches of the picture's brightness in random order, or all if it has fewer. They are in
/// levels, and without their means.
Matrix<float> training_patches(const arrays::Raster& picture, const Settings& settings);

/// Sees the dictionary after `epoch` passes over the training patches, which is `fraction` of all.
using Watcher = std::function<void(const Matrix<float>& dictionary, double epoch, double fraction)>;

/// Starts from the overcomplete DCT.
Matrix<float> learn_dictionary(const Matrix<float>& patches, const Settings& settings,
                               const Job& job, const Watcher& watch);

/// Codes every patch of each opponent colour, averages the estimates with the noisy picture, and
/// stores the result in the target.
Flux denoise_with(const arrays::Raster& picture, const Matrix<float>& dictionary,
                  const Settings& settings, arrays::Target target, const Job& job);

}  // namespace atomsmith::restoration::paper
