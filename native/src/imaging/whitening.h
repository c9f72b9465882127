#pragma once

#include "base/job.h"
#include "imaging/noise_model.h"

namespace atomsmith {

/// Reads a part of the picture as opponent colours in which the noise is white, of variance 1.
Planes read_whitened(const Picture& picture, Rect part, const NoiseModel& model, const Job& job);

/// The way back: takes a share of the noise found in those planes from a section within the part,
/// and writes that section of the picture's result.
void subtract_noise(const Picture& picture, Rect section, Planes noise, Rect part,
                    const NoiseModel& model, double share, const Job& job);

}  // namespace atomsmith
