#pragma once

#include "arrays/pyramid.h"
#include "atomsmith/denoise.h"
#include "restoration/collaborative/recipe.h"
#include "restoration/scale_rule.h"

namespace atomsmith::restoration {

struct Removal {
  Matrix<float> dictionary;  ///< Of the first estimate at full size.
  Flux flux;
  Index group_atoms = 0;  ///< A measure of the work, as `refine` returns it.
};

/// Stores a pyramid's raster, less its noise, in the target.
///
/// Each level is denoised on its own, as if its noise were white. A patch is too small to tell a
/// blotch from the picture, so the low frequencies of the noise n found at one level are replaced
/// by those of the noise m found at the next coarser one:
///
///   n ← n + double(lowpass(m − halve(n))).
///
/// This is the conservative recomposition of Facciolo, Pierazzo and Morel (2017), on the noise and
/// not the picture, so that edges cannot ring. Beyond the coarsest level m is 0, which keeps the
/// flux whatever the stabiliser's bias. White noise needs the first level only.
Removal remove_noise(const arrays::Pyramid& pyramid, const NoiseModel& model, const Recipe& recipe,
                     const ScaleRules& rules, const DenoiseOptions& options, arrays::Target target,
                     const Job& job);

}  // namespace atomsmith::restoration
