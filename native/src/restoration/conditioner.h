#pragma once

#include <vector>

#include "arrays/pyramid.h"
#include "restoration/scale_rule.h"

namespace atomsmith::restoration {

/// Takes one level of a pyramid to planes whose noise is about white and of deviation 1, and the
/// noise that was found in them back. The steps are the stabiliser of each channel, the change to
/// opponent colours, and the partial whitening and scaling of each plane.
class Conditioner {
 public:
  /// With a `boost`, the noise is taken to be that much stronger than the model says.
  Conditioner(const arrays::Pyramid& pyramid, int level, const NoiseModel& model,
              const ScaleRules& rules, float boost);

  [[nodiscard]] const LevelPlan& plan() const { return plan_; }

  /// A part of the level in the model's units, with its gaps filled.
  [[nodiscard]] arrays::Region samples(const arrays::Box& part, const Job& job) const;

  [[nodiscard]] arrays::Region whitened(const arrays::Region& samples, const Job& job) const;

  /// What the steps leave of the noise's changes from place to place: a deviation for each pixel.
  [[nodiscard]] arrays::Plane deviations(const arrays::Region& samples, const Job& job) const;

  /// From the noise in the whitened planes to that in the samples.
  [[nodiscard]] arrays::Region unwhitened(arrays::Planes noise, const arrays::Region& samples,
                                          const Job& job) const;

 private:
  /// Whitens and scales for a `sign` of 1, and undoes that for −1.
  void filter(arrays::Region& region, float sign, const Job& job) const;

  const arrays::Pyramid& pyramid_;
  int level_;
  const NoiseModel& model_;
  LevelPlan plan_;

  // For each channel. Either may be empty, for the identity.
  std::vector<Curve> stabilisers_;
  std::vector<Curve> restorers_;  ///< From a denoised, stabilised value to the clean sample.
};

}  // namespace atomsmith::restoration
