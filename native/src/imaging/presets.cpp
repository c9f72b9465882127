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
  {{ 8, 64, 32, 8, 16, 24}, {kCodes, 0.629,  17.3,  2.49,  0.36,  0.20},
                            { 1.50,  0.00,  0.33, -0.12,  1.10,  0.17}},
};

constexpr Pass kFastColour[] = {
  {{ 6, 32, 32, 6, 48, 32}, {kCodes, 0.595,  5.34,  1.33,  0.24, -0.44},
                            { 1.50,  0.00,  0.05, -0.10,  1.08,  0.15}},
};

constexpr Pass kBalancedGrey[] = {
  {{ 7, 48, 32, 7, 32, 32}, {kCodes, 2.107,  4.18,  0.22,  1.09,  0.75},
                            { 0.95,  0.00,  0.23,  0.04,  1.06,  0.38}},
  {{ 7, 48, 32, 7, 48, 32}, {kCodes, 1.158,  1.76, -0.31,  1.23, -0.10},
                            { 0.86, -0.13,  0.22,  0.31,  1.77,  0.66}},
  {{ 8, 64, 32, 7, 32, 32}, {kCodes, 0.608,  4.77,  0.15, -0.19,  0.51},
                            { 0.86, -0.43,  0.29,  0.12,  1.09,  0.37}},
};

constexpr Pass kBalancedColour[] = {
  {{ 6, 32, 32, 6, 48, 48}, {kCodes, 0.743,  2.06, -0.09,  0.67, -0.67},
                            { 1.07,  0.00, -0.05,  0.43,  1.16,  0.05}},
  {{ 7, 48, 32, 7, 48, 16}, {kCodes, 0.780,  1.20, -0.49,  0.53, -1.32},
                            { 0.88,  0.05,  0.02,  0.59,  1.18, -0.47}},
  {{ 7, 48, 32, 7, 48, 32}, {kCodes, 1.301,  5.90,  0.65,  0.13,  0.56},
                            { 1.19, -0.41, -0.21, -0.08,  0.60,  0.52}},
};

constexpr Pass kBestGrey[] = {
  {{ 8, 64, 48, 5, 32, 24}, {kCodes, 1.200,  2.26,  0.09,  1.16,  1.63},
                            { 1.10,  0.00,  0.21, -0.36,  1.04, -0.36}},
  {{ 8, 64, 32, 4, 64, 48}, {kCodes, 1.149,  2.35,  0.34,  0.83, -0.66},
                            { 0.17,  0.84,  0.26, -0.33,  1.98,  0.48}},
  {{10, 96, 32, 5, 48, 56}, {kCodes, 0.875,  7.09,  0.51,  1.41,  2.30},
                            { 0.00,  1.00,  0.17, -0.14,  0.31,  1.15}},
  {{ 4, 16, 32, 3, 32, 32}, {kAtoms, 0.971,  0.82,  0.24,  0.90, -0.66},
                            { 0.01,  0.99,  0.25, -0.30,  0.36,  0.73}},
  {{ 7, 48, 32, 5, 32, 48}, {kCodes, 0.964,  3.25,  0.26,  1.66,  2.22},
                            {-0.25,  0.78,  0.20, -0.27,  1.46,  1.26}},
  {{ 8, 64, 32, 4, 64, 24}, {kCodes, 0.433,  1.17,  0.23,  2.13, -0.40},
                            { 0.04,  0.66,  0.11,  0.33,  1.48,  0.44}},
  {{ 8, 64, 32, 5, 48, 24}, {kAtoms, 0.415,  1.68,  0.40,  1.83,  0.22},
                            {-0.02,  0.96,  0.05,  0.51,  0.21,  1.81}},
  {{ 4, 16, 32, 3, 32, 24}, {kAtoms, 0.410,  0.57,  0.28,  1.92, -0.92},
                            { 0.02,  0.98,  0.15,  0.19,  0.35,  1.62}},
  {{ 4, 16, 32, 2, 48, 40}, {kAtoms, 0.175,  0.22, -0.70,  1.33,  1.08},
                            {-0.18,  0.61,  0.18,  0.61,  1.58, -0.32}},
  {{ 7, 48, 32, 3, 16, 32}, {kCodes, 0.065,  0.29,  0.01,  0.94, -0.55},
                            { 0.07,  0.04,  0.21,  0.58,  0.96, -0.61}},
};

constexpr Pass kBestColour[] = {
  {{ 8, 64, 32, 6, 16, 16}, {kCodes, 0.597,  3.25, -0.39,  0.75,  1.46},
                            { 1.06,  0.00,  0.19, -0.47,  1.09, -0.08}},
  {{ 8, 64, 32, 6, 64, 48}, {kCodes, 1.394,  5.19,  0.09,  0.63, -1.70},
                            { 0.01,  0.42,  0.20, -0.64,  1.77,  0.38}},
  {{ 4, 16, 32, 3, 48, 56}, {kAtoms, 1.152,  2.89, -0.09,  2.13, -0.16},
                            {-0.13,  0.84,  0.08, -0.16,  1.13,  0.88}},
  {{ 8, 64, 16, 4, 32, 16}, {kCodes, 1.082,  3.35,  0.75,  2.84, -1.04},
                            {-0.27,  0.61, -0.01,  0.38,  1.25,  0.26}},
  {{ 4, 16, 32, 2, 48, 32}, {kAtoms, 0.355,  0.23, -0.59,  0.53,  0.08},
                            {-0.24,  0.83,  0.13,  0.99,  1.51, -0.65}},
  {{ 6, 32, 48, 3, 32, 16}, {kCodes, 0.028,  0.43, -0.75,  1.60, -0.57},
                            { 0.25,  0.07,  0.32,  1.26,  1.05, -0.69}},
};
// clang-format on

}  // namespace

Recipe recipe_of(Preset preset, int planes) {
  using Passes = std::span<const Pass>;
  const bool grey = planes == 1;
  if (preset == Preset::kFast) {
    return {{.atoms = 64,
             .training_patches = 2000,
             .epochs = 1,
             .step = 4,
             .bound = grey ? 1.12 : 1.05},
            grey ? Passes(kFastGrey) : Passes(kFastColour)};
  }
  if (preset == Preset::kBalanced) {
    return {{.atoms = 144, .training_patches = 4000, .epochs = 1, .step = 4, .bound = 1.08},
            grey ? Passes(kBalancedGrey) : Passes(kBalancedColour)};
  }
  return {{.atoms = 256, .training_patches = 20000, .epochs = 3, .step = 2, .bound = 1.1},
          grey ? Passes(kBestGrey) : Passes(kBestColour)};
}

}  // namespace atomsmith
