#pragma once

// Section 6.2 of the PURE-DLA paper: learn a dictionary from a noisy picture's patches, code every
// patch down to the noise, and average.

#include <cstdint>
#include <functional>
#include <string>
#include <string_view>

#include "atomsmith/encode.h"
#include "base/job.h"
#include "imaging/planes.h"

namespace atomsmith::paper {

inline constexpr int kPatchSize = 8;
inline constexpr int kAtoms = 256;

/// For planes of any size, in the paper's units: white is 255.
struct Settings {
  double sigma = 0;
  std::string algorithm = "pure";  ///< A learner, or dct.
  bool literal = false;
  std::uint32_t seed = 0;
};

/// Throws InvalidArgument for `argument` unless the name is dct or that of a plain learner.
void check_algorithm(const std::string& algorithm, std::string_view argument);

/// The stop rule for a patch of `length` pixels: a residual of 1.15 sigma per pixel.
CodingOptions coding(double sigma, Index length);

/// 5000 of the plane's patches in random order, or all if it has fewer, without their means.
Matrix<float> training_patches(const Plane& plane, std::uint32_t seed);

/// Sees the dictionary after `epoch` passes over the training patches, which is `fraction` of all.
using Watcher = std::function<void(const Matrix<float>& dictionary, double epoch, double fraction)>;

/// Starts from the overcomplete DCT.
Matrix<float> learn_dictionary(const Matrix<float>& patches, const Settings& settings,
                               const Job& job, const Watcher& watch);

/// The width of the square patches that a dictionary holds. Throws InvalidArgument if it has none.
int patch_size(const MatrixRef<float>& dictionary);

/// The plane, mirrored beyond its edges where it is smaller than a patch.
Plane padded_to(int size, const Plane& plane);

/// Codes every patch, and averages the estimates with the noisy plane.
Plane denoise_with(const Plane& plane, const Matrix<float>& dictionary, const Settings& settings,
                   const Job& job);

struct Result {
  Plane plane;
  Matrix<float> dictionary;
};

/// Both steps: the `paper` preset.
Result denoise(const Plane& plane, const Settings& settings, const Job& job);

}  // namespace atomsmith::paper
