#pragma once

// Section 6.2 of the PURE-DLA paper: learn a dictionary from a noisy picture's patches, code every
// patch down to the noise, and average.

#include <cstdint>
#include <functional>
#include <string>

#include "atomsmith/encode.h"
#include "atomsmith/image.h"
#include "base/job.h"

namespace atomsmith::paper {

inline constexpr int kPatchSize = 8;
inline constexpr int kAtoms = 256;

/// A plane here is a picture of one channel and any size, whose values the caller has checked.
struct Settings {
  double sigma = 0;  ///< Above zero.
  double peak = 255;
  std::string algorithm = "pure";  ///< A learner, or dct.
  bool literal = false;
  std::uint32_t seed = 0;
};

/// The stop rule for a patch of `length` pixels: a residual of 1.15 sigma per pixel.
CodingOptions coding(double sigma, Index length);

/// 5000 of the plane's patches in random order, or all if it has fewer, without their means.
Matrix<float> training_patches(const ImageView<float>& plane, std::uint32_t seed);

/// Sees the dictionary after `epoch` of `epochs` passes over the training patches.
using Watcher = std::function<void(const Matrix<float>& dictionary, double epoch, int epochs)>;

/// Starts from the overcomplete DCT.
Matrix<float> learn_dictionary(const Matrix<float>& patches, const Settings& settings,
                               const Job& job, const Watcher& watch = {});

/// The atoms are square patches of any size.
Image<float> denoise_with(const ImageView<float>& plane, const Matrix<float>& dictionary,
                          const Settings& settings, const Job& job);

struct Result {
  Image<float> plane;
  Matrix<float> dictionary;
};

/// Both steps: the `paper` preset.
Result denoise(const ImageView<float>& plane, const Settings& settings, const Job& job);

}  // namespace atomsmith::paper
