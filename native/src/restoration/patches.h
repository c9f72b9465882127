#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "arrays/region.h"
#include "atomsmith/encode.h"
#include "base/job.h"
#include "base/random.h"
#include "simd/padded.h"

namespace atomsmith::restoration {

using arrays::Plane;
using arrays::Planes;

/// The width of the patches that dictionaries are learned for, and their number of pixels.
inline constexpr int kPatchSize = 8;
inline constexpr Index kPatchLength = Index{kPatchSize} * kPatchSize;

/// The width of the square patches that a dictionary holds. Throws InvalidArgument if it has none.
int patch_size(const MatrixRef<float>& dictionary);

/// Throws InvalidArgument for `argument` unless the name is dct or that of a plain learner.
void check_patch_learner(const std::string& algorithm, std::string_view argument);

/// The top left pixel of a patch.
struct Corner {
  int x = 0;
  int y = 0;
};

/// One square patch per column: plane after plane, each row by row and less its mean.
Matrix<float> cut_patches(std::span<const Plane> planes, int size, std::span<const Corner> corners);

/// Patches of the usual size from random places, laid out like those of `cut_patches`.
Matrix<float> random_patches(std::span<const Plane> planes, Index count, Random& random);

/// What the codes of overlapping patches leave unexplained, added up for each pixel.
struct Residuals {
  Planes sums;
  Plane count;

  /// All zero, in the shape of the planes.
  explicit Residuals(std::span<const Plane> planes, const Job& job = {});
};

/// Codes the patches of a picture with a dictionary, a cacheful at a time.
class PatchCoder {
 public:
  PatchCoder(const Matrix<float>& dictionary, int size, const CodingOptions& options,
             const Job& job = {});

  /// Threads may add at once where their patches share no pixel. With `deviations`, each patch is
  /// coded in units of the deviation at its middle.
  void add(std::span<const Plane> planes, std::span<const Corner> corners, Residuals& residuals,
           const Plane* deviations = nullptr) const;

  /// The residuals of patches `step` apart that cover a plane, which shows `part` of the picture.
  [[nodiscard]] Residuals cover(const Plane& plane, const arrays::Box& part, int step,
                                const Job& job, const Plane* deviations = nullptr) const;

 private:
  int size_;
  Encoder<float> encoder_;
  simd::Padded<float> dictionary_;
};

}  // namespace atomsmith::restoration
