#pragma once

#include <array>
#include <vector>

#include "restoration/noise/model.h"
#include "restoration/noise/statistics.h"

namespace atomsmith::restoration {

/// The levels of a pyramid at which blocks are measured.
inline constexpr int kMeasuredScales = 3;

/// All that is measured of a picture's noise, before judging how much of it is noise.
struct Evidence {
  /// How the level changes with channel, brightness and position. It has no spectra yet.
  NoiseModel model;

  /// For each opponent plane, once divided by that level.
  std::vector<std::array<ScaleStatistics, kMeasuredScales>> planes;

  /// Each channel's deviation, in the raster's units, if the noise were white and of one level.
  std::vector<double> white_sigmas;

  /// What holds for the whole picture: its size, its clipping, how much the level changes, and how
  /// well white noise would explain it.
  std::vector<float> context;

  /// The density of an octave in the flat blocks.
  [[nodiscard]] float flat_density(Index plane, int octave) const;

  /// 1, or −1 if the plane is to be seen transposed. That halves what the network has to learn.
  [[nodiscard]] float orientation(Index plane) const {
    return planes[plane][0].anisotropy + planes[plane][1].anisotropy < 0 ? -1 : 1;
  }

  /// The network's input for one plane: its statistics, those of the other kind of plane, and the
  /// context. Levels are relative, so that the picture's scale does not matter.
  [[nodiscard]] Vector<float> features(Index plane) const;
};

}  // namespace atomsmith::restoration
