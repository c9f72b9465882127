#include "atomsmith/encode.h"

#include <cmath>
#include <limits>
#include <numeric>
#include <thread>

#include "support/matrices.h"

namespace atomsmith {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::StartsWith;

constexpr double kNan = std::numeric_limits<double>::quiet_NaN();

Dense code(const Dense& signals, const Dense& dictionary, const CodingOptions& options) {
  return dense(encode(signals, dictionary, options));
}

/// One of each coder, with at most `sparsity` atoms.
std::vector<CodingOptions> every_coder(int atoms, int sparsity) {
  std::vector<int> pairs(atoms);
  for (int k = 0; k < atoms; ++k) pairs[k] = sparsity > 1 ? k / 2 : k;
  return {{.sparsity = sparsity},
          {.sparsity = sparsity, .coder = Coder::kOrmp},
          {.sparsity = sparsity, .coder = Coder::kLasso},
          {.sparsity = sparsity, .nonnegative = true},
          {.sparsity = sparsity, .blocks = pairs}};
}

TEST(Encode, PicksByNormalisedCorrelationAndWeighsTheAtomsAsGiven) {
  const Dense dictionary{{10, 0}, {0, 1}};
  const Dense x{{1}, {2}};
  EXPECT_EQ(code(x, dictionary, {.sparsity = 1}), (Dense{{0}, {2}}));
  EXPECT_LT(distance(code(x, dictionary, {.sparsity = 2}), Dense{{0.1}, {2}}), 1e-15);
}

TEST(Encode, TheLowestIndexWinsATieAndZeroHasAnEmptyCode) {
  const auto codes = encode(Dense{{1, 0}, {1, 0}}, Dense{{1, 1, 0}, {0, 0, 1}}, {.sparsity = 2});
  EXPECT_THAT(codes.indptr, testing::ElementsAre(0, 2, 2));
  EXPECT_THAT(codes.indices, testing::ElementsAre(0, 2));
  EXPECT_THAT(codes.values, testing::ElementsAre(1, 1));
}

TEST(Encode, TheLowestIndexWinsATieWhereverTheTwinsAre) {
  Random random(3);
  for_each_target([&] {
    for (int trial = 0; trial < 200; ++trial) {
      Dense dictionary = gaussian(24, 2 + random.below(400), random);
      const Dense atom = gaussian(24, 1, random);
      Index lowest = dictionary.cols();
      for (int twin = 0; twin < 3; ++twin) {
        const auto place = static_cast<Index>(random.below(dictionary.cols()));
        dictionary.col(place) = twin == 1 ? Dense(-atom) : atom;
        lowest = std::min(lowest, place);
      }
      for (const Coder coder : {Coder::kOmp, Coder::kOrmp}) {
        const CodingOptions options{.sparsity = 1, .coder = coder};
        EXPECT_THAT(encode(atom, dictionary, options).indices, testing::ElementsAre(lowest));
        EXPECT_THAT(encode(as<float>(atom), as<float>(dictionary), options).indices,
                    testing::ElementsAre(lowest));
      }
    }
  });
}

TEST(Encode, TheBoundIsANorm) {
  for (const double scale : {1e-6, 1.0, 1e6}) {
    const Dense x = scale * Dense{{1}, {0.3}};
    EXPECT_EQ(encode(x, Dense::Identity(2, 2), {.max_residual = 0.2 * scale}).values.size(), 2U);
    EXPECT_EQ(encode(x, Dense::Identity(2, 2), {.max_residual = 0.31 * scale}).values.size(), 1U);
  }
}

TEST(Encode, RefusesBadInputByName) {
  const Dense eye = Dense::Identity(2, 2);
  const auto why = [&](const CodingOptions& options) {
    return refusal([&] { return code(eye, eye, options); });
  };
  EXPECT_EQ(why({.sparsity = 3}), "sparsity must be at most 2, the number of atoms, but is 3");
  EXPECT_THAT(why({.sparsity = -1}), StartsWith("sparsity must be at least 1"));
  EXPECT_THAT(why({}), HasSubstr("stop rule"));
  EXPECT_THAT(why({.max_residual = kNan}), StartsWith("maxResidual"));
  EXPECT_THAT(why({.coder = Coder::kOrmp, .l1 = 1}), StartsWith("l1"));
  EXPECT_THAT(why({.blocks = {0}, .block_sparsity = 1}), HasSubstr("each of the 2 atoms"));
  EXPECT_THAT(why({.blocks = {0, 0}, .block_sparsity = 2}), HasSubstr("2 dimensions"));
  EXPECT_THAT(
      refusal([&] { return code(eye, Dense::Ones(2, 3), {.penalty = 1, .blocks = {4, 4, 4}}); }),
      HasSubstr("3 atoms in block 4"));
  EXPECT_THAT(refusal([&] { return code(Dense::Ones(3, 2), Dense::Ones(2, 5), {.sparsity = 1}); }),
              AllOf(HasSubstr("2×3"), HasSubstr("5×2"), HasSubstr("transposing the signals")));

  Dense many = Dense::Ones(2, 5000);
  many(1, 4321) = kNan;
  EXPECT_THAT(refusal([&] { return code(many, eye, {.sparsity = 1}); }),
              HasSubstr("signal 4321 has NaN at position 1"));
  EXPECT_THAT(refusal([&] { return code(eye, many, {.sparsity = 1}); }), HasSubstr("atom 4321"));
  EXPECT_THAT(refusal([&] {
                return reconstruct({.atoms = 2, .indptr = {0, 1}, .indices = {2}, .values = {1.0}},
                                   eye);
              }),
              HasSubstr("uses atom 2"));
}

template <class T>
class AnyCoder : public testing::Test {};
TYPED_TEST_SUITE(AnyCoder, Precisions);

TYPED_TEST(AnyCoder, KeepsItsPromisesOnRandomShapes) {
  using T = TypeParam;
  for (int seed = 0; seed < 40; ++seed) {
    Random random(seed);
    const Index length = 1 + random.below(40);
    const auto atoms = static_cast<int>(1 + random.below(90));
    const auto sparsity = static_cast<int>(1 + random.below(std::min<Index>({length, atoms, 9})));
    Dense dictionary = gaussian(length, atoms, random);
    dictionary.col(random.below(atoms)) = dictionary.col(0).eval();
    if (seed % 3 == 0) dictionary.col(random.below(atoms)).setZero();
    const Dense signals = gaussian(length, 1 + random.below(900), random);
    const Matrix<T> d = as<T>(dictionary);
    const Matrix<T> x = as<T>(signals);

    for (const CodingOptions& options : every_coder(atoms, sparsity)) {
      SCOPED_TRACE(seed);
      const Codes<T> codes = encode(x, d, options);
      const Dense w = dense(codes);
      ASSERT_TRUE(w.allFinite());
      EXPECT_LE((w.array() != 0).colwise().count().maxCoeff(), sparsity);
      const Dense left = signals - reconstruct(codes, d).template cast<double>();
      // On the support, dᵀr is 0 for least squares, and λ·sign(w) for the lasso.
      const Dense correlations = (w.array() != 0).select(times(dictionary.transpose(), left), 0);
      Dense expected = Dense::Zero(w.rows(), w.cols());
      if (options.coder == Coder::kLasso) {
        expected = w.cwiseSign() * correlations.cwiseAbs().colwise().maxCoeff().asDiagonal();
      }
      EXPECT_LT(distance(correlations, expected), kTolerance<T> * (1 + w.cwiseAbs().maxCoeff()));
      EXPECT_EQ(w, dense(encode(x, d, options, {.threads = 1})));
      EXPECT_EQ(w.col(0), dense(encode(x.col(0), d, options)));
      for (const T scale : {T{0x1p-80}, T{0x1p80}}) {
        EXPECT_LT(distance(w, dense(encode(x * scale, d, options)) / scale),
                  kTolerance<T> * (1 + w.cwiseAbs().maxCoeff()));
      }
    }
  }
}

TYPED_TEST(AnyCoder, AMaskEqualsLeavingTheRowsOut) {
  using T = TypeParam;
  Random random(7);
  const Dense dictionary = gaussian(24, 50, random);
  const Dense signals = gaussian(24, 30, random);
  Mask missing = (gaussian(24, 30, random).array() > 0.4).cast<std::uint8_t>();
  missing.col(29).setOnes();
  for (const CodingOptions& options : every_coder(50, 4)) {
    const auto with_hidden = [&](double value) {
      const Matrix<T> x = as<T>((missing.array() != 0).select(value, signals));
      return dense(encode(Signals<T>(x, missing), as<T>(dictionary), options));
    };
    const Dense codes = with_hidden(0);
    EXPECT_EQ(codes, with_hidden(1e9));
    EXPECT_EQ(codes, with_hidden(kNan));
    EXPECT_TRUE(codes.col(29).isZero(0));
    for (Index n = 0; n < 29; ++n) {
      const Dense seen = (missing.col(n).array() == 0).template cast<double>();
      const Dense expected = code(signals.col(n).cwiseProduct(seen),
                                  dictionary.cwiseProduct(seen.replicate(1, 50)), options);
      EXPECT_LT(distance(codes.col(n), expected), kTolerance<T>);
    }
  }
}

TEST(Encoder, ServesTwoThreadsAndSignalsReadOnDemand) {
  Random random(8);
  const Matrix<float> dictionary = as<float>(gaussian(512, 20, random));
  const Matrix<float> base = as<float>(gaussian(512, 7, random));
  const Encoder<float> encoder(dictionary, {.sparsity = 2});
  const Dense expected = dense(encoder.encode(base)).replicate(1, 2500);
  const Signals<float> signals(512, 17500, [&](Index first, Index count, float* out) {
    for (Index n = 0; n < count; ++n) std::copy_n(&base(0, (first + n) % 7), 512, out + 512 * n);
  });

  Dense other;
  std::thread thread([&] { other = dense(encoder.encode(signals)); });
  std::vector<Index> sizes;
  encoder.encode_chunks(signals,
                        [&](const Codes<float>& codes) { sizes.push_back(codes.count()); });
  thread.join();
  EXPECT_EQ(other, expected);
  EXPECT_THAT(sizes, testing::Each(testing::Le(16384)));
  EXPECT_EQ(std::reduce(sizes.begin(), sizes.end()), 17500);
}

}  // namespace
}  // namespace atomsmith
