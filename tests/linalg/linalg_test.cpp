#include <numbers>

#include "linalg/dct.h"
#include "linalg/ldlt.h"
#include "linalg/subspace_iteration.h"
#include "support/matrices.h"

namespace atomsmith::linalg {
namespace {

using simd::pad;

TEST(Ldlt, SolvesFromTheLowerTriangleAlone) {
  for (const Index size : {1, 2, 7, 50, 131}) {
    Random random(size);
    const Dense codes = gaussian(size, 2 * size, random);
    const Vector<double> ridge = Vector<double>::Constant(size, 0.1);
    const Dense a = times(codes, codes.transpose()) + 0.1 * Dense::Identity(size, size);
    const Dense x = gaussian(9, size, random);
    auto b = pad(times(x, a));
    auto lower = pad(Dense(a.triangularView<Eigen::Lower>()));
    solve_ldlt(b, lower, ridge, Job());
    EXPECT_LT(distance(view(b), x), 1e-9) << size;
  }
}

TEST(SubspaceIteration, FindsTheLeadingEigenvectorsAndStopsThere) {
  Random random(1);
  Dense vectors = gaussian(12, 12, random);
  orthonormalise<double>(vectors, vectors);
  EXPECT_LT(distance(times(vectors.transpose(), vectors), Dense::Identity(12, 12)), 1e-12);
  const Vector<double> values = Vector<double>::LinSpaced(12, 0, -11).array().exp();
  const Dense a = times(vectors * values.asDiagonal(), vectors.transpose());

  simd::Padded<double> basis(12, 3);
  auto image = pad(gaussian(12, 3, random));
  int taken = 0;
  subspace_iteration(basis, image, {.steps = 100, .movement = 1e-20}, [&](int steps) {
    taken = steps;
    view(image) = times(a, view(basis));
  });
  EXPECT_LT(distance(times(vectors.transpose(), view(basis)).cwiseAbs(), Dense::Identity(12, 3)),
            1e-8);
  EXPECT_LT(taken, 40);
}

TEST(Dct, HasTheEntriesOfItsDefinition) {
  for (const Index n : {1, 2, 3, 8}) {
    const Dense defined = Dense::NullaryExpr(n, n, [n](Index k, Index i) {
      return std::sqrt((k == 0 ? 1.0 : 2.0) / n) * std::cos(std::numbers::pi * k * (i + 0.5) / n);
    });
    EXPECT_LT(distance(dct_matrix(n).cast<double>(), defined), 1e-7);
  }
}

}  // namespace
}  // namespace atomsmith::linalg
