#pragma once

#include <gmock/gmock.h>
#include <hwy/targets.h>

#include <string>

#include "atomsmith/codes.h"
#include "atomsmith/error.h"
#include "base/random.h"

namespace atomsmith {

using Dense = Matrix<double>;
using Precisions = testing::Types<float, double>;

/// How near two well-conditioned computations in T come.
template <class T>
constexpr double kTolerance = std::is_same_v<T, float> ? 2e-3 : 1e-9;

/// Gaussian values that float holds exactly, so that both precisions get the same problem.
inline Dense gaussian(Index rows, Index cols, Random& random) {
  Dense values(rows, cols);
  for (double& value : values.reshaped()) value = static_cast<float>(random.normal());
  return values;
}

template <class T>
Matrix<T> as(const Dense& values) {
  return values.cast<T>();
}

template <class T>
Dense dense(const Codes<T>& codes) {
  Dense all = Dense::Zero(codes.atoms, codes.count());
  for (Index n = 0; n < codes.count(); ++n) {
    for (Index i = codes.indptr[n]; i < codes.indptr[n + 1]; ++i) {
      all(codes.indices[i], n) = codes.values[i];
    }
  }
  return all;
}

/// A·B by plain loops, which compile much faster than Eigen's product.
inline Dense times(const Dense& a, const Dense& b) { return a.lazyProduct(b); }

/// The W that minimises ‖B − AW‖.
Dense least_squares(const Dense& a, const Dense& b);

inline double distance(const Dense& a, const Dense& b) { return (a - b).cwiseAbs().maxCoeff(); }

/// Runs the body on each vector instruction set that the machine has.
template <class Body>
void for_each_target(const Body& body) {
  for (const int64_t target : hwy::SupportedAndGeneratedTargets()) {
    SCOPED_TRACE(hwy::TargetName(target));
    hwy::SetSupportedTargetsForTest(target | HWY_STATIC_TARGET);
    hwy::GetChosenTarget().DeInit();
    body();
  }
  hwy::SetSupportedTargetsForTest(0);
}

/// The message of the InvalidArgument that the call throws.
template <class Call>
std::string refusal(const Call& call) {
  try {
    (void)call();
  } catch (const InvalidArgument& error) {
    return error.what();
  }
  return "not refused";
}

}  // namespace atomsmith
