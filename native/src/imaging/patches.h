#pragma once

#include <span>

#include "atomsmith/encode.h"
#include "imaging/planes.h"

namespace atomsmith {

/// The top left pixel of a patch.
struct Corner {
  int x = 0;
  int y = 0;
};

/// Square patches, one per column: plane after plane, each row by row.
struct Patches {
  Matrix<float> values;
  Matrix<float> means;  ///< What was taken from the values: a row for each plane.
};

/// The patches, with each plane's mean taken out.
Patches cut_centred_patches(std::span<const Plane> planes, int size,
                            std::span<const Corner> corners);

/// Adds up what the overlapping patches of a picture say about each pixel.
class PatchSums {
 public:
  /// The planes must outlive the sums.
  PatchSums(std::span<const Plane> planes, int size);

  /// Codes the patches at `corners`, a cacheful at a time, and adds their estimates. Threads may
  /// add at once where their patches share no pixel.
  void add(std::span<const Corner> corners, const Encoder<float>& encoder,
           const Matrix<float>& dictionary);

  [[nodiscard]] const Plane& sum(std::size_t plane) const { return sums_[plane]; }

  /// The number of estimates in each pixel's sum.
  [[nodiscard]] const Plane& count() const { return count_; }

 private:
  std::span<const Plane> planes_;
  int size_;
  Planes sums_;
  Plane count_;
};

}  // namespace atomsmith
