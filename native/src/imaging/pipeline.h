#pragma once

#include "atomsmith/denoise.h"
#include "base/job.h"
#include "imaging/noise_model.h"

namespace atomsmith {

/// The presets fast, balanced and best: whiten the noise, code the patches with one dictionary,
/// refine with a dictionary for each group of patches, and write the picture's result.
/// Returns the first dictionary.
Matrix<float> remove_noise(const Picture& picture, const NoiseModel& model,
                           const DenoiseOptions& options, const Job& job);

}  // namespace atomsmith
