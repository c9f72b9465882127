#pragma once

#include <vector>

#include "restoration/noise/model.h"

namespace atomsmith::restoration {

/// The collaborative filter expects white noise. A rule says how to show it one plane of one level
/// of the pyramid, from the three finest octaves there. With their log densities n₀, n₁, n₂, the
/// rises r₁ = n₁ − n₀ and r₂ = n₂ − n₁, and their details d₀, d₁:
struct ScaleRule {
  /// log σ = n₁ + gain + fine·r₁ + coarse·r₂ + detail·d₀ + brightness·(the first plane's n₁ − n₁)
  struct Deviation {
    float gain;
    float fine;
    float coarse;
    float detail;
    float brightness;
  };

  /// Partial whitening by exp(t·(1 − cos ω)) along each axis. t = rise·r₁ − anisotropy·that axis's.
  struct Whitening {
    float rise;
    float anisotropy;
  };

  /// The next coarser level supplies the frequencies below ω, on its own grid.
  /// log(ω/π) = base + fine·r₁ + coarse·r₂ + detail·d₁.
  struct Crossover {
    float base;
    float fine;
    float coarse;
    float detail;
  };

  Deviation deviation;
  Whitening whitening;
  Crossover crossover;
  float tail;  ///< The logarithm of how much further than Gaussian noise this noise may stray.
};

struct ScaleRules {
  struct OfPlane {
    ScaleRule finest;
    ScaleRule coarser;
  };
  OfPlane grey;
  OfPlane brightness;
  OfPlane colour;
  float photon_floor;  ///< Of the stabiliser, at full size.
};

/// What the rules come to for one plane.
struct PlanePlan {
  float deviation = 1;
  std::vector<float> whitening;  ///< t for each axis.
  float crossover = 0;
  float tail = 1;
};

struct LevelPlan {
  std::vector<PlanePlan> planes;
  float correlation = 0;  ///< From 0 for white noise to 1, as `refine` takes it.
};

LevelPlan plan_level(const NoiseModel& model, int level, const ScaleRules& rules);

}  // namespace atomsmith::restoration
