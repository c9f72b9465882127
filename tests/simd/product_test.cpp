#include "simd/product.h"

#include "simd/eigen.h"
#include "support/matrices.h"

namespace atomsmith::simd {
namespace {

template <class T>
class Multiply : public testing::Test {};
TYPED_TEST_SUITE(Multiply, Precisions);

TYPED_TEST(Multiply, IsTheProductAndAColumnDoesNotDependOnTheOthers) {
  using T = TypeParam;
  for_each_target([] {
    for (int seed = 0; seed < 20; ++seed) {
      Random random(seed);
      const Dense a = gaussian(1 + random.below(150), 1 + random.below(200), random);
      const Dense b = gaussian(a.cols(), 1 + random.below(15), random);
      const Padded<T> left = pad(as<T>(a));
      const Padded<T> right = pad(as<T>(b));
      Padded<T> all(a.rows(), b.cols());
      Padded<T> first(a.rows(), 1);
      multiply(left, right.strided(), b.cols(), all.col(0));
      multiply(left, right.strided(), 1, first.col(0));
      EXPECT_LT(distance(view(all).template cast<double>(), times(a, b)), kTolerance<T>);
      EXPECT_EQ(view(first), view(all).leftCols(1));
    }
  });
}

}  // namespace
}  // namespace atomsmith::simd
