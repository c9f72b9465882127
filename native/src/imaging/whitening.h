#pragma once

#include "base/job.h"
#include "imaging/noise_model.h"

namespace atomsmith {

/// Reads a part of the picture as opponent colours in which the noise is white, of variance 1.
Planes read_whitened(const Picture& picture, Rect part, const NoiseModel& model, const Job& job);

/// The way back: turns the noise found in those planes into what must be taken from the part's
/// samples, in units of the model's sigma.
Planes to_sample_noise(Planes noise, const Picture& picture, Rect part, const NoiseModel& model,
                       const Job& job);

}  // namespace atomsmith
