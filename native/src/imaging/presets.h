#pragma once

#include <span>

#include "atomsmith/denoise.h"
#include "kernels/group.h"

namespace atomsmith {

/// One sweep of group filtering over the picture. With y the noisy picture, x the estimate so far
/// and z the last pass's input, in units of the noise:
///
///   z ← x + feedback·(y − x) + momentum·(z − x)    the input, whose patches are filtered
///   p = x + pilot·(z − x)                           gives each group its dictionary
///   g = x + guide·(y − x)                           on which patches are matched
///   x ← x + gain·(the mean of the filtered patches − x)
struct Pass {
  struct Geometry {
    int width;   ///< Of a patch.
    int length;  ///< Its pixels, as in kernels::StripLayout.
    int count;   ///< Patches in a group.
    int step;    ///< Between the groups' reference patches; at most `width`.
    int search_cols;
    int search_rows;
  };
  struct Blend {
    float feedback;
    float momentum;
    float pilot;
    float guide;
    float gain;
    float taper;  ///< A patch's weight falls to exp(−taper) at the middle of each edge.
  };

  Geometry geometry;
  kernels::GroupRule rule;
  Blend blend;
};

/// The first estimate: patches coded with one dictionary, learned for the whole picture.
struct FirstPass {
  int atoms;
  int training_patches;
  int epochs;
  int step;
  double bound;  ///< The residual per pixel at which a code ends, in units of the noise.
};

/// All that tells one preset from another.
struct Recipe {
  FirstPass first;
  std::span<const Pass> passes;
};

/// For any preset but the paper's.
Recipe recipe_of(Preset preset, int planes);

}  // namespace atomsmith
