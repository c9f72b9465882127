#pragma once

#include <span>

#include "arrays/raster.h"
#include "restoration/noise/tones.h"

namespace atomsmith::restoration {

/// Marks the parts of a raster that have no noise: padding, banners, gradients and burnt-out areas,
/// with any print on them. Empty if there are none.
///
/// Long runs on which the second differences are no more than rounding are the seeds. From them a
/// flood takes each neighbour that continues what it has. Of the rest, only what is connected to a
/// solid block counts as noisy: a morphological opening by reconstruction, which drops the print.
arrays::Flags noise_free_elements(const arrays::Raster& raster, std::span<const Tones> tones,
                                  const Job& job);

/// The channels of a raster, less any that is smooth nearly everywhere while another is not.
std::vector<arrays::Channel> noisy_channels(const arrays::Raster& raster,
                                            std::span<const Tones> tones);

}  // namespace atomsmith::restoration
