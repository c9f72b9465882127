#pragma once

#include <cstdint>
#include <memory>

#include "atomsmith/matrix.h"

namespace atomsmith::restoration {

/// A group's pilot patches P are factorised as atoms times codes, P ≈ QA. One factor is then kept,
/// and the other is fitted to the noisy patches Y. With T = AAᵀ and s the noise energy of an atom:
enum class Refit : std::uint8_t {
  kCodes,  ///< Q · T(T + s)⁻¹QᵀY, which finds what tells the patches apart.
  kAtoms,  ///< YAᵀ(T + s)⁻¹ · A, which finds what they have in common.
};

/// How to filter a group. Energies are per patch, in units of the noise variance.
struct GroupRule {
  float ridge;             ///< s, divided by the number of patches.
  float bound;             ///< Atoms are added until the pilot's residual energy is at most this.
  float sharpen;           ///< Turns each Wiener gain g into g − sharpen·g(1 − g).
  float mean_gain;         ///< The share of the mean patch that comes from Y and not from P.
  float freedom_exponent;  ///< The estimate weighs (1 + its degrees of freedom)^−this.
};

/// Patches in the strips of a StripLayout. Each plane's strips follow those of the one before.
struct GroupStrips {
  Index plane_size;
  const float* pilot;
  const float* noisy;
  float* sums;  ///< With one more plane, for the sum of weights.
};

struct GroupShape {
  int count;   ///< Patches, a multiple of 16.
  int length;  ///< Values of a patch in each plane, a multiple of 16.
  int planes;
};

/// Collaborative filtering: gives a group of similar patches a small dictionary of its own, and
/// denoises them with it. With r atoms for n patches of m values, that costs O(rmn).
///
/// The method is our own. It is closest to the empirical Wiener filter of Non-local Bayes (Lebrun,
/// Buades and Morel, 2013), with a few Lanczos vectors in place of the whole covariance.
class GroupFilter {
 public:
  /// `window` weighs each of a patch's `length` values, and must outlive the filter.
  static std::unique_ptr<GroupFilter> make(GroupShape shape, Refit refit, const GroupRule& rule,
                                           const float* window);
  virtual ~GroupFilter() = default;

  /// Adds the estimates of the patches at `offsets` to the sums, for noise of this variance.
  /// Returns the number of atoms. A group whose contrast is too extreme for floats adds nothing.
  virtual int filter(const GroupStrips& strips, const int* offsets, float variance) = 0;
};

}  // namespace atomsmith::restoration
