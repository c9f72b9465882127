// Coherent atoms and small penalties, against solvers that share nothing with the library's.

#include <cmath>

#include "atomsmith/encode.h"
#include "support/matrices.h"

namespace atomsmith {
namespace {

template <class T>
class Certified : public testing::Test {};
TYPED_TEST_SUITE(Certified, Precisions);

/// Unit atoms whose inner products are about 1 − gap.
Dense coherent_atoms(Index length, Index count, double gap, Random& random) {
  Dense atoms = std::sqrt(gap) * gaussian(length, count, random).colwise().normalized();
  atoms.colwise() += gaussian(length, 1, random).col(0).normalized();
  return atoms.colwise().normalized();
}

double objective(const Dense& d, const Dense& x, const Dense& w, double l1, double l2) {
  return (x - times(d, w)).squaredNorm() / 2 + l1 * w.cwiseAbs().sum() + l2 * w.squaredNorm() / 2;
}

/// The minimiser is the stationary point of one pattern of signs, so trying all of them finds it.
double minimum_by_enumeration(const Dense& d, const Dense& x, const CodingOptions& options) {
  using Long = Eigen::Matrix<long double, Eigen::Dynamic, Eigen::Dynamic>;
  const int choices = options.nonnegative ? 2 : 3;
  double least = x.squaredNorm() / 2;
  for (int pattern = 1; pattern < std::pow(choices, d.cols()); ++pattern) {
    std::vector<int> support;
    std::vector<double> signs;
    for (int k = 0, rest = pattern; k < d.cols(); ++k, rest /= choices) {
      if (rest % choices == 0) continue;
      support.push_back(k);
      signs.push_back(rest % choices == 1 ? 1 : -1);
    }
    const Long atoms = d(Eigen::placeholders::all, support).cast<long double>();
    const Index size = atoms.cols();
    // Gauss–Jordan on [G + l2·I | Dᵀx − l1·s].
    Long system(size, size + 1);
    system << atoms.transpose().lazyProduct(atoms),
        atoms.transpose().lazyProduct(x.cast<long double>());
    for (Index i = 0; i < size; ++i) {
      system(i, i) += options.l2;
      system(i, size) -= *options.l1 * signs[i];
    }
    for (Index i = 0; i < size; ++i) {
      system.row(i) /= static_cast<long double>(system(i, i));
      for (Index j = 0; j < size; ++j) {
        if (j != i) system.row(j) -= static_cast<long double>(system(j, i)) * system.row(i);
      }
    }
    Dense w = Dense::Zero(d.cols(), 1);
    w(support, 0) = system.col(size).cast<double>();
    if (options.nonnegative && !(w.minCoeff() >= 0)) continue;
    least = std::fmin(least, objective(d, x, w, *options.l1, options.l2));
  }
  return least;
}

TYPED_TEST(Certified, TheLassoFindsTheMinimumAtAnyCoherenceAndPenalty) {
  using T = TypeParam;
  Random random(1);
  for (int digits = 0; digits <= 8; digits += 2) {
    for (int decade = 0; decade <= 8; ++decade) {
      const Index length = decade % 2 == 0 ? 4 : 9;
      const Dense d =
          as<T>(coherent_atoms(length, 5, std::pow(10, -digits), random)).template cast<double>();
      const Dense x =
          as<T>(times(d, gaussian(5, 1, random).cwiseAbs()) + 0.01 * gaussian(length, 1, random))
              .template cast<double>();
      for (const auto& [nonnegative, l2] : {std::pair(false, 0.0), {true, 0.0}, {false, 1e-6}}) {
        SCOPED_TRACE(testing::Message()
                     << digits << " " << decade << " " << nonnegative << " " << l2);
        const CodingOptions options{
            .l1 = std::pow(10, -decade), .l2 = l2, .nonnegative = nonnegative};
        const Codes<T> codes = encode(as<T>(x), as<T>(d), options);
        EXPECT_THAT(codes.unmet, testing::IsEmpty());
        EXPECT_LT(objective(d, x, dense(codes), *options.l1, l2),
                  1.001 * minimum_by_enumeration(d, x, options));
      }
    }
  }
}

TYPED_TEST(Certified, AResidualBoundIsMetWhereTheAtomsAllow) {
  using T = TypeParam;
  Random random(2);
  for (int digits = 0; digits <= 8; digits += 2) {
    const Matrix<T> d = as<T>(coherent_atoms(24, 40, std::pow(10, -digits), random));
    const Dense weights = (gaussian(40, 30, random).array() - 1).max(0);
    const Matrix<T> x = as<T>(times(d.template cast<double>(), weights));
    const double bound = 3e-5;
    std::vector<int> pairs(40);
    for (int k = 0; k < 40; ++k) pairs[k] = k % 20;
    for (CodingOptions options : std::vector<CodingOptions>{{},
                                                            {.coder = Coder::kOrmp},
                                                            {.coder = Coder::kLasso},
                                                            {.nonnegative = true},
                                                            {.blocks = pairs}}) {
      options.max_residual = bound;
      const Codes<T> codes = encode(x, d, options);
      const Dense residuals =
          x.template cast<double>() - times(d.template cast<double>(), dense(codes));
      EXPECT_LT(residuals.colwise().norm().maxCoeff(), 1.01 * bound) << digits;
      EXPECT_EQ(dense(codes), dense(encode(x, d, options, {.threads = 1})));
    }
  }
}

TYPED_TEST(Certified, TheResultNamesTheSignalsThatNoCodeCanBringWithinTheBound) {
  const Matrix<TypeParam> d = Matrix<TypeParam>::Identity(3, 2);
  Matrix<TypeParam> x = Matrix<TypeParam>::Ones(3, 5000);
  x.row(2).setZero();
  x(2, 1) = x(2, 4321) = 1;
  for (const Coder coder : {Coder::kOmp, Coder::kOrmp, Coder::kLasso}) {
    EXPECT_THAT(encode(x, d, {.max_residual = 0.5, .coder = coder}).unmet,
                testing::ElementsAre(1, 4321));
  }
  EXPECT_THAT(encode(x, d, {.sparsity = 1, .max_residual = 0.5}).unmet, testing::IsEmpty());
}

TEST(Cancelling, IsHeardWithinTheCodeOfOneSignal) {
  Random random(3);
  int calls = 0;
  const Execution count{.on_progress = [&](const Progress& progress) {
    calls += progress.fraction < 1 ? 1 : 0;
    return calls < 5;
  }};
  EXPECT_THROW(encode(gaussian(400, 1, random), gaussian(400, 1500, random), {.l1 = 1e-3}, count),
               Cancelled);
}

}  // namespace
}  // namespace atomsmith
