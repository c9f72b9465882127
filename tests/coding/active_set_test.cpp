#include "atomsmith/encode.h"
#include "support/matrices.h"

namespace atomsmith {
namespace {

struct Case {
  Dense dictionary;
  Dense signals;

  Case(Index length, Index atoms, double shared = 0) {
    Random random(length, atoms);
    dictionary = (gaussian(length, atoms, random).array() + shared) / 4;
    dictionary.col(atoms - 1) = dictionary.col(0);
    signals = gaussian(length, 60, random);
  }

  template <class T>
  [[nodiscard]] Dense code(const CodingOptions& options) const {
    return dense(encode(as<T>(signals), as<T>(dictionary), options));
  }
  [[nodiscard]] Dense residual(const Dense& codes) const {
    return signals - times(dictionary, codes);
  }
  [[nodiscard]] Dense correlations(const Dense& codes) const {
    return times(dictionary.transpose(), residual(codes));
  }
};

/// How far the codes are from the elastic net's optimality conditions.
double violation(const Case& problem, const Dense& codes, const CodingOptions& options) {
  const double l1 = options.l1.value_or(0);
  const Dense pull = problem.correlations(codes) - options.l2 * codes;
  const Dense outward = options.nonnegative ? pull : Dense(pull.cwiseAbs());
  return (codes.array() == 0)
      .select(outward.array() - l1, (pull - l1 * codes.cwiseSign()).array().abs())
      .maxCoeff();
}

template <class T>
class ActiveSet : public testing::Test {};
TYPED_TEST_SUITE(ActiveSet, Precisions);

TYPED_TEST(ActiveSet, LassoAndElasticNetAreOptimal) {
  for (const Case& problem : {Case(5, 3), Case(20, 30), Case(33, 101), Case(16, 70, 2)}) {
    for (const CodingOptions& options : {CodingOptions{.l1 = 1},
                                         {.l1 = 0.05},
                                         {.l1 = 0.2, .l2 = 0.5},
                                         {.l1 = 0.1, .nonnegative = true},
                                         {.l1 = 0.1, .l2 = 0.1, .nonnegative = true}}) {
      for_each_target([&] {
        const Dense codes = problem.code<TypeParam>(options);
        EXPECT_LT(violation(problem, codes, options), kTolerance<TypeParam>)
            << problem.dictionary.cols() << " atoms, l1 " << options.l1.value_or(0);
        EXPECT_TRUE(!options.nonnegative || codes.minCoeff() >= 0);
      });
    }
  }
}

// From scikit-learn 1.9's ElasticNet(alpha=(l1 + l2) / 4, l1_ratio=l1 / (l1 + l2)), no intercept.
TEST(Lasso, EqualsScikitLearn) {
  const Dense dictionary{
      {3, -1, 0, 2, 1, -2}, {1, 2, -3, 0, 2, 1}, {0, 1, 2, -2, 3, 1}, {-2, 0, 1, 1, 1, 3}};
  const auto code = [&](double l2) -> Dense {
    return dense(encode(Dense{{2}, {-1}, {3}, {1}}, dictionary, {.l1 = 0.5, .l2 = l2})).transpose();
  };
  EXPECT_LT(distance(code(0), Dense{{0.296484593, 0, 0.775931552, 0.143902288, 0.551088102, 0}}),
            1e-8);
  EXPECT_LT(distance(code(2),
                     Dense{{0.234248366, -0.077843137, 0.626797386, 0.062679739, 0.519150327, 0}}),
            1e-8);
}

TYPED_TEST(ActiveSet, LassoEndsOnItsPathAtTheOtherStopRules) {
  const Case problem(20, 50);
  for (const double l2 : {0.0, 0.3}) {
    const Dense bounded =
        problem.code<TypeParam>({.max_residual = 2, .coder = Coder::kLasso, .l2 = l2});
    EXPECT_LT(distance(problem.residual(bounded).colwise().norm(), Dense::Constant(1, 60, 2)),
              1e-3);
  }
  const Dense codes = problem.code<TypeParam>({.sparsity = 4, .coder = Coder::kLasso});
  const Dense pull = problem.correlations(codes).cwiseAbs();
  for (Index n = 0; n < codes.cols(); ++n) {
    EXPECT_EQ((codes.col(n).array() != 0).count(), 4);
    const double least = (codes.col(n).array() != 0).select(pull.col(n), 1e9).minCoeff();
    EXPECT_NEAR(least, pull.col(n).maxCoeff(), kTolerance<TypeParam>);
  }
}

TYPED_TEST(ActiveSet, UnlimitedNonnegativeOmpIsNonnegativeLeastSquares) {
  for (const Case& problem : {Case(30, 12), Case(24, 30, 1), Case(40, 45)}) {
    const CodingOptions options{.max_residual = 0, .nonnegative = true};
    for_each_target([&] {
      const Dense codes = problem.code<TypeParam>(options);
      EXPECT_GE(codes.minCoeff(), 0);
      EXPECT_LT(violation(problem, codes, options), kTolerance<TypeParam>);
    });
  }
}

}  // namespace
}  // namespace atomsmith
