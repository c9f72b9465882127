#include <algorithm>
#include <numeric>

#include "atomsmith/encode.h"
#include "support/matrices.h"

namespace atomsmith {
namespace {

Dense residual(const Dense& atoms, const Dense& x) {
  return atoms.cols() == 0 ? x : Dense(x - times(atoms, least_squares(atoms, x)));
}

/// The greedy pursuits as a textbook states them, with a fresh least-squares solve for everything.
Dense textbook(const Dense& x, const Dense& dictionary, const CodingOptions& options) {
  const auto atoms = static_cast<int>(dictionary.cols());
  std::vector<std::vector<int>> blocks(atoms);
  for (int k = 0; k < atoms; ++k)
    blocks[options.blocks.empty() ? k : options.blocks[k]].push_back(k);
  std::erase_if(blocks, [](const auto& block) { return block.empty(); });
  const auto columns = [&](const std::vector<int>& some) -> Dense {
    return dictionary(Eigen::placeholders::all, some);
  };

  std::vector<int> support;
  const auto with = [&](std::vector<int> block) {
    block.insert(block.end(), support.begin(), support.end());
    return block;
  };
  const int steps = options.block_sparsity.value_or(options.sparsity.value_or(atoms));
  for (int step = 0; step < steps && std::ssize(support) < x.rows(); ++step) {
    const Dense left = residual(columns(support), x);
    if (left.norm() <= options.max_residual.value_or(0)) break;
    std::vector<double> errors;
    for (const auto& block : blocks) {
      const bool refit = options.coder == Coder::kOrmp;
      errors.push_back(residual(columns(refit ? with(block) : block), left).norm());
    }
    const auto best = blocks.begin() + (std::ranges::min_element(errors) - errors.begin());
    const double drop = left.squaredNorm() - residual(columns(with(*best)), x).squaredNorm();
    if (drop < options.penalty.value_or(0)) break;
    support = with(*best);
    blocks.erase(best);
  }
  Dense code = Dense::Zero(atoms, 1);
  if (!support.empty()) code(support, 0) = least_squares(columns(support), x);
  return code;
}

template <class T>
void expect_textbook(Index length, Index atoms, const CodingOptions& options) {
  Random random(length, atoms);
  Dense dictionary = gaussian(length, atoms, random);
  for (Index k = 0; k < atoms; ++k) dictionary.col(k) *= 1 << (k % 4);
  const Dense signals = gaussian(length, 37, random);
  Dense expected(atoms, signals.cols());
  for (Index n = 0; n < signals.cols(); ++n) {
    expected.col(n) = textbook(signals.col(n), dictionary, options);
  }
  for_each_target([&] {
    const Codes<T> codes = encode(as<T>(signals), as<T>(dictionary), options);
    EXPECT_LT(distance(dense(codes), expected), kTolerance<T>) << length << "×" << atoms;
    EXPECT_EQ(std::ssize(codes.values), (expected.array() != 0).count());
  });
}

std::vector<int> uneven_blocks(int atoms) {
  std::vector<int> blocks = Random(1).permutation(atoms);
  for (int& block : blocks) block = block * 2 / 5 + (block % 7 == 0 ? atoms / 2 : 0);
  return blocks;
}

template <class T>
class Greedy : public testing::Test {};
TYPED_TEST_SUITE(Greedy, Precisions);

TYPED_TEST(Greedy, OmpAndOrmpEqualTheTextbook) {
  for (const Coder coder : {Coder::kOmp, Coder::kOrmp}) {
    for (const auto& [length, atoms] : {std::pair(7, 13), {20, 30}, {17, 67}, {131, 149}}) {
      const double norm = std::sqrt(length);
      expect_textbook<TypeParam>(length, atoms, {.sparsity = 4, .coder = coder});
      expect_textbook<TypeParam>(length, atoms, {.max_residual = 0.93 * norm, .coder = coder});
      expect_textbook<TypeParam>(length, atoms, {.penalty = length > 99 ? 6 : 2, .coder = coder});
    }
  }
}

TYPED_TEST(Greedy, BlockOmpEqualsTheTextbookOnUnequalBlocks) {
  for (const auto& [length, atoms] : {std::pair(23, 21), {30, 60}, {41, 131}}) {
    const std::vector<int> blocks = uneven_blocks(atoms);
    expect_textbook<TypeParam>(length, atoms, {.blocks = blocks, .block_sparsity = 3});
    expect_textbook<TypeParam>(length, atoms,
                               {.max_residual = 0.8 * std::sqrt(length), .blocks = blocks});
    expect_textbook<TypeParam>(length, atoms, {.penalty = 6, .blocks = blocks});
  }
}

TYPED_TEST(Greedy, BlocksOfOneGiveOmpToTheBit) {
  Random random(2);
  const auto dictionary = as<TypeParam>(gaussian(12, 40, random));
  const auto signals = as<TypeParam>(gaussian(12, 50, random));
  const auto alone =
      encode(signals, dictionary, {.blocks = random.permutation(40), .block_sparsity = 3});
  EXPECT_EQ(dense(alone), dense(encode(signals, dictionary, {.sparsity = 3})));
}

TYPED_TEST(Greedy, SparsityCountsAtomsInBlocksToo) {
  Random random(3);
  const auto codes =
      encode(as<TypeParam>(gaussian(30, 99, random)), as<TypeParam>(gaussian(30, 60, random)),
             {.sparsity = 7, .blocks = uneven_blocks(60)});
  for (Index n = 0; n < codes.count(); ++n) {
    EXPECT_THAT(codes.indptr[n + 1] - codes.indptr[n],
                testing::AllOf(testing::Ge(5), testing::Le(7)));
  }
}

TYPED_TEST(Greedy, ATinyBoundIsMetWithNoAtomToSpare) {
  Random random(4);
  const Dense dictionary = gaussian(64, 128, random) / 8;
  const Dense signals = times(dictionary.leftCols(3), gaussian(3, 200, random).array() + 4) +
                        2e-5 * gaussian(64, 200, random);
  const auto codes =
      encode(as<TypeParam>(signals), as<TypeParam>(dictionary), {.max_residual = 3e-4});
  EXPECT_EQ(codes.values.size(), 600U);
  EXPECT_LE((signals - times(dictionary, dense(codes))).colwise().norm().maxCoeff(), 3e-4);
}

}  // namespace
}  // namespace atomsmith
