#pragma once

#include <optional>
#include <span>
#include <vector>

#include "restoration/noise/evidence.h"
#include "restoration/noise/level.h"

namespace atomsmith::restoration {

/// The powers to which the level's changes with brightness and position are raised. Texture makes
/// a level change too, so 0 may be nearer to the truth than 1.
struct Trust {
  float brightness = 1;
  float position = 1;
};

/// Blocks from the finest levels of a pyramid, and the level of the noise as they suggest it.
class Survey {
 public:
  /// Empty if the picture is too small, or too little of it is known, to measure anything.
  static std::optional<Survey> of(const arrays::Pyramid& pyramid, std::span<const Tones> tones,
                                  const LevelPrior& prior, const Job& job);

  [[nodiscard]] Evidence evidence(Trust trust, const Job& job) const;

 private:
  Survey(std::span<const Tones> tones, std::vector<Blocks> scales, Index pixels);

  /// For each block and channel, the factor from the tones' units to units with these steps.
  [[nodiscard]] Eigen::ArrayXXf factors_to(const std::vector<double>& steps, Index blocks) const;

  /// The deviation of a block with one sample a step off, or of a float's rounding.
  [[nodiscard]] double least_deviation(Index channel) const;

  void measure_white();
  void relate_channels();
  void fit_levels(const arrays::Raster& raster, const LevelPrior& prior);
  [[nodiscard]] NoiseModel tempered(Trust trust) const;
  [[nodiscard]] std::vector<float> context_of(const NoiseModel& model, Trust trust) const;

  std::span<const Tones> tones_;
  std::vector<Blocks> scales_;
  Index pixels_;
  Index channels_ = std::ssize(tones_);
  Matrix<float> monomials_ = monomials_of(scales_[0].positions);

  std::vector<double> white_sigmas_;
  std::vector<float> white_context_;  ///< The logarithms of other deviations, relative to those.
  bool coupled_ = false;              ///< Whether the channels share most of their fine noise.
  NoiseModel model_;                  ///< With full trust, and in units that are not yet typical.
};

}  // namespace atomsmith::restoration
