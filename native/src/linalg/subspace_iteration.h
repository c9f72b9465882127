#pragma once

#include <utility>

#include "linalg/orthonormal.h"
#include "simd/eigen.h"

namespace atomsmith::linalg {

struct IterationLimits {
  int steps;
  double movement = 0;  ///< It ends early once a step has ‖ΔQ‖² below this.
};

/// The power iteration on several vectors, Q ← orthonormalise(A·Q), which turns Q into the leading
/// eigenvectors of a symmetric A.
///
/// `image` holds the first A·Q, or any other start. `multiply(steps so far)` must make it
/// A·`basis`. Where its columns are dependent, the last basis stands in. The two may be one matrix.
template <class T, class Multiply>
void subspace_iteration(simd::Padded<T>& basis, simd::Padded<T>& image, IterationLimits limits,
                        const Multiply& multiply) {
  for (int step = 1;; ++step) {
    orthonormalise<T>(view(image), view(basis));
    const T movement = (view(image) - view(basis)).squaredNorm();
    std::swap(basis, image);
    if (step == limits.steps || movement < limits.movement) return;
    multiply(step);
  }
}

}  // namespace atomsmith::linalg
