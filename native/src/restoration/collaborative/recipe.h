#pragma once

#include <vector>

#include "restoration/collaborative/group_filter.h"

namespace atomsmith::restoration {

/// With y the noisy picture, x the estimate so far and z the last pass's input:
///
///   z ← x + feedback·(y − x) + momentum·(z − x)    the input, whose patches are filtered
///   p = x + pilot·(z − x)                           gives each group its dictionary
///   g = x + guide·(y − x)                           on which patches are matched
///   x ← x + gain·(the mean of the filtered patches − x)
struct Blend {
  float feedback;
  float momentum;
  float pilot;
  float guide;
  float gain;
  float taper;  ///< A patch's weight falls to exp(−taper) at the middle of each edge.
};

/// A pass's fitted numbers. They are fitted for the error after the last pass, so no pass is a good
/// denoiser alone.
struct Tuning {
  GroupRule rule;
  Blend blend;
};

/// One sweep of collaborative filtering over the picture.
struct Pass {
  struct Geometry {
    int width;   ///< Of a patch.
    int length;  ///< Its pixels, as in StripLayout.
    int count;   ///< Patches in a group.
    int step;    ///< Between the groups' reference patches; at most `width`.
    int search_cols;
    int search_rows;
  };

  Geometry geometry;
  Refit refit;
  Tuning white;
  Tuning correlated;  ///< For noise that is stronger at lower frequencies.
};

/// Patches coded with one dictionary, which is learned for the whole picture.
struct FirstEstimate {
  int atoms;
  int training_patches;
  int epochs;
  int step;
  double bound;  ///< The residual per pixel at which a code ends, in units of the noise.
};

/// All that tells one preset from another.
struct Recipe {
  FirstEstimate first;
  std::vector<Pass> passes;
};

struct Recipes {
  Recipe fast_grey;
  Recipe fast_colour;
  Recipe balanced_grey;
  Recipe balanced_colour;
  Recipe best_grey;
  Recipe best_colour;
};

}  // namespace atomsmith::restoration
