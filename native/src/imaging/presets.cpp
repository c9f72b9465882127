#include "imaging/presets.h"

namespace atomsmith {
namespace {

using enum kernels::Refit;

// The numbers were fitted together, for the least error of the last estimate at a given cost, so
// no pass is a good denoiser alone. docs/denoising.md names the pictures and the method.
//
// {width, length, count, step, search}, {refit, noise, bound, sharpen, mean_gain, thrift},
//                                       {feedback, momentum, pilot, guide, gain, taper}

// clang-format off
constexpr Pass kFastGrey[] = {
  {{ 8, 64, 32, 7, 16, 32}, {kCodes, 0.637,  13.7,  1.94,  0.48,  0.08},
                            { 1.40,  0.00,  0.28, -0.03,  1.17,  0.32}},
};

constexpr Pass kFastColour[] = {
  {{ 8, 64, 32, 7, 16, 32}, {kCodes, 0.637,  41.2,  1.94,  0.48,  0.08},
                            { 1.40,  0.00,  0.28, -0.03,  1.17,  0.32}},
};

constexpr Pass kBalancedGrey[] = {
  {{ 7, 48, 32, 7, 16, 32}, {kCodes, 1.518,  3.46,  0.09,  1.12,  0.83},
                            { 0.96,  0.00,  0.20,  0.02,  1.05,  0.27}},
  {{ 7, 48, 32, 7, 48, 32}, {kCodes, 1.254,  1.99, -0.20,  1.01, -0.04},
                            { 0.90, -0.07,  0.21,  0.24,  1.68,  0.84}},
  {{ 8, 64, 32, 7, 32, 24}, {kCodes, 0.469,  3.71,  0.28,  0.49,  0.23},
                            { 0.88, -0.51,  0.26,  0.13,  1.07,  0.38}},
};

constexpr Pass kBalancedColour[] = {
  {{ 7, 48, 32, 7, 16, 32}, {kCodes, 1.518,  10.4,  0.09,  1.12,  0.83},
                            { 0.96,  0.00,  0.20,  0.02,  1.05,  0.27}},
  {{ 7, 48, 32, 7, 48, 32}, {kCodes, 1.254,  5.98, -0.20,  1.01, -0.04},
                            { 0.90, -0.07,  0.21,  0.24,  1.68,  0.84}},
  {{ 8, 64, 32, 7, 32, 24}, {kCodes, 0.469,  11.1,  0.28,  0.49,  0.23},
                            { 0.88, -0.51,  0.26,  0.13,  1.07,  0.38}},
};

constexpr Pass kBestGrey[] = {
  {{ 9, 80, 32, 6, 32, 32}, {kAtoms, 1.038,  2.67,  0.05,  1.19,  1.56},
                            { 1.11,  0.00,  0.16, -0.32,  1.02,  0.38}},
  {{ 8, 64, 32, 6, 32, 32}, {kCodes, 1.113,  1.31,  0.30,  1.28, -0.17},
                            { 0.10,  0.86,  0.23, -0.22,  1.73,  0.31}},
  {{ 7, 48, 32, 6, 32, 32}, {kAtoms, 0.906,  1.26,  0.33,  1.22,  1.30},
                            {-0.21,  0.75,  0.19, -0.05,  1.35,  0.78}},
  {{ 7, 48, 32, 6, 32, 32}, {kCodes, 0.423,  0.70,  0.06,  1.68, -0.13},
                            { 0.00,  0.70,  0.14,  0.41,  1.49,  0.42}},
  {{ 6, 32, 32, 6, 32, 32}, {kAtoms, 0.192,  0.36, -0.04,  0.60,  1.71},
                            {-0.19,  0.52,  0.21,  0.65,  1.09,  1.07}},
  {{ 6, 32, 32, 6, 32, 32}, {kCodes, 0.105,  0.10,  0.56,  0.55,  0.73},
                            { 0.10,  0.28,  0.05,  0.42,  0.77,  1.17}},
};

constexpr Pass kBestColour[] = {
  {{ 9, 80, 32, 6, 32, 32}, {kAtoms, 1.038,  8.02,  0.05,  1.19,  1.56},
                            { 1.11,  0.00,  0.16, -0.32,  1.02,  0.38}},
  {{ 8, 64, 32, 6, 32, 32}, {kCodes, 1.113,  3.92,  0.30,  1.28, -0.17},
                            { 0.10,  0.86,  0.23, -0.22,  1.73,  0.31}},
  {{ 7, 48, 32, 6, 32, 32}, {kAtoms, 0.906,  3.78,  0.33,  1.22,  1.30},
                            {-0.21,  0.75,  0.19, -0.05,  1.35,  0.78}},
  {{ 7, 48, 32, 6, 32, 32}, {kCodes, 0.423,  2.10,  0.06,  1.68, -0.13},
                            { 0.00,  0.70,  0.14,  0.41,  1.49,  0.42}},
  {{ 6, 32, 32, 6, 32, 32}, {kAtoms, 0.192,  1.07, -0.04,  0.60,  1.71},
                            {-0.19,  0.52,  0.21,  0.65,  1.09,  1.07}},
  {{ 6, 32, 32, 6, 32, 32}, {kCodes, 0.105,  0.31,  0.56,  0.55,  0.73},
                            { 0.10,  0.28,  0.05,  0.42,  0.77,  1.17}},
};
// clang-format on

}  // namespace

Recipe recipe_of(Preset preset, int planes) {
  using Passes = std::span<const Pass>;
  const bool grey = planes == 1;
  if (preset == Preset::kFast) {
    return {{.atoms = 64, .training_patches = 2000, .epochs = 1, .step = 4, .bound = 1.1},
            grey ? Passes(kFastGrey) : Passes(kFastColour)};
  }
  if (preset == Preset::kBalanced) {
    return {{.atoms = 128, .training_patches = 4000, .epochs = 1, .step = 4, .bound = 1.1},
            grey ? Passes(kBalancedGrey) : Passes(kBalancedColour)};
  }
  return {{.atoms = 256, .training_patches = 20000, .epochs = 3, .step = 2, .bound = 1.1},
          grey ? Passes(kBestGrey) : Passes(kBestColour)};
}

}  // namespace atomsmith
