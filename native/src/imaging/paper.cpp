#include "imaging/paper.h"

#include <algorithm>
#include <cmath>
#include <unordered_map>
#include <vector>

#include "atomsmith/describe.h"
#include "atomsmith/learn.h"
#include "base/check.h"
#include "base/random.h"
#include "imaging/patches.h"

namespace atomsmith::paper {
namespace {

// The paper's constants.
constexpr double kGain = 1.15;
constexpr double kTrust = 30;
constexpr Index kTrainingPatches = 5000;
constexpr int kBatchEpochs = 10;
constexpr int kOnlineEpochs = 2;
constexpr double kForgetting = 0.99;
constexpr int kPeriod = 50;

constexpr Index kLooksPerEpoch = 5;
constexpr int kTile = 128;

/// Each epoch is a stream of its own, so that the dictionary can be seen in the middle of one.
template <class T>
Matrix<float> learn_online(const Matrix<float>& patches, LearnOptions options, const Job& job,
                           const Watcher& watch) {
  const Index count = patches.cols();
  options.forgetting = kForgetting;
  if (options.algorithm == "pure") {
    options.period = kPeriod;
    options.window = static_cast<int>(kTrainingPatches);
  }
  Matrix<float> dictionary;
  for (int epoch = 0; epoch < kOnlineEpochs; ++epoch) {
    Learner<T> learner(options);
    for (Index look = 0; look < kLooksPerEpoch; ++look) {
      const Index first = count * look / kLooksPerEpoch;
      const Index last = count * (look + 1) / kLooksPerEpoch;
      if (first == last) continue;
      const double from = epoch + static_cast<double>(first) / static_cast<double>(count);
      const double to = epoch + static_cast<double>(last) / static_cast<double>(count);
      learner.partial_fit(patches.middleCols(first, last - first).cast<T>(),
                          job.part(from / kOnlineEpochs, to / kOnlineEpochs).execution());
      dictionary = learner.dictionary().template cast<float>();
      watch(dictionary, to, to / kOnlineEpochs);
    }
    options.init = dictionary.cast<double>();
  }
  return dictionary;
}

Matrix<float> learn_in_epochs(const Matrix<float>& patches, LearnOptions options, const Job& job,
                              const Watcher& watch) {
  // MOD-CU refits after every patch, so it is an online learner too.
  options.epochs = options.algorithm == "mod-cu" ? kOnlineEpochs : kBatchEpochs;
  Learner<float> learner(options);
  while (!learner.done()) {
    const double epoch = learner.step(patches, job.execution()).epoch;
    watch(learner.dictionary(), epoch, epoch / *options.epochs);
  }
  return learner.dictionary();
}

}  // namespace

void check_algorithm(const std::string& algorithm, std::string_view argument) {
  const std::vector<AlgorithmInfo> learners = algorithms();
  std::vector<const char*> names{"dct"};
  for (const AlgorithmInfo& learner : learners) {
    if (learner.plain) names.push_back(learner.name.c_str());
  }
  find_name(names, algorithm, argument);
}

CodingOptions coding(double sigma, Index length) {
  return {.max_residual = kGain * sigma * std::sqrt(static_cast<double>(length))};
}

int patch_size(const MatrixRef<float>& dictionary) {
  const Index length = dictionary.rows();
  const int size = static_cast<int>(std::lround(std::sqrt(length)));
  require(size > 0 && size <= kTile && Index{size} * size == length, "dictionary",
          "must hold square patches of one channel, but its atoms have ",
          static_cast<double>(length), " values");
  return size;
}

Plane padded_to(int size, const Plane& plane) {
  const int height = static_cast<int>(plane.rows());
  const int width = static_cast<int>(plane.cols());
  if (height >= size && width >= size) return plane;
  Plane padded(std::max(height, size), std::max(width, size));
  for (int y = 0; y < padded.rows(); ++y) {
    for (int x = 0; x < padded.cols(); ++x) {
      padded(y, x) = plane(mirrored(y, height), mirrored(x, width));
    }
  }
  return padded;
}

Matrix<float> training_patches(const Plane& plane, std::uint32_t seed) {
  const Plane padded = padded_to(kPatchSize, plane);
  const Index across = padded.cols() - kPatchSize + 1;
  const Index all = across * (padded.rows() - kPatchSize + 1);
  // The start of a Fisher-Yates shuffle of all patches, which stores only the entries that moved.
  std::unordered_map<Index, Index> moved;
  const auto entry = [&](Index i) -> Index& { return moved.try_emplace(i, i).first->second; };
  Random random(seed);
  std::vector<Corner> corners;
  for (Index i = 0; i < std::min(all, kTrainingPatches); ++i) {
    std::swap(entry(i), entry(i + random.below(all - i)));
    corners.push_back({static_cast<int>(entry(i) % across), static_cast<int>(entry(i) / across)});
  }
  return cut_centred_patches({&padded, 1}, kPatchSize, corners).values;
}

Matrix<float> learn_dictionary(const Matrix<float>& patches, const Settings& settings,
                               const Job& job, const Watcher& watch) {
  check_algorithm(settings.algorithm, "algorithm");
  const Matrix<float> start = overcomplete_dct<float>(patches.rows(), kAtoms);
  const bool fixed = settings.algorithm == "dct";
  watch(start, 0, fixed ? 1 : 0);
  if (fixed) return start;
  const LearnOptions options{.coding = coding(settings.sigma, patches.rows()),
                             .algorithm = settings.algorithm,
                             .init = start.cast<double>(),
                             .seed = settings.seed,
                             .literal = settings.literal};
  if (settings.algorithm != "rls" && settings.algorithm != "pure") {
    return learn_in_epochs(patches, options, job, watch);
  }
  // Without the guard, C spans more orders of magnitude than float can hold apart.
  return (settings.literal ? learn_online<double> : learn_online<float>)(patches, options, job,
                                                                         watch);
}

Plane denoise_with(const Plane& plane, const Matrix<float>& dictionary, const Settings& settings,
                   const Job& job) {
  const int size = patch_size(dictionary);
  const Encoder<float> encoder(dictionary, coding(settings.sigma, dictionary.rows()),
                               job.part(0, 0).execution());
  const Plane noisy = padded_to(size, plane);
  const int across = static_cast<int>(noisy.cols()) - size + 1;
  const int down = static_cast<int>(noisy.rows()) - size + 1;
  PatchSums sums({&noisy, 1}, size);
  // Tiles two apart share no pixel, so four rounds add every pixel's estimates in a fixed order.
  for (int round = 0; round < 4; ++round) {
    std::vector<Corner> tiles;
    for (int y = round / 2 * kTile; y < down; y += 2 * kTile) {
      for (int x = round % 2 * kTile; x < across; x += 2 * kTile) tiles.push_back({x, y});
    }
    job.part(round / 4.0, (round + 1) / 4.0).for_each(std::ssize(tiles), [&](Index index, int) {
      const auto [left, top] = tiles[index];
      std::vector<Corner> corners;
      for (int y = top; y < std::min(top + kTile, down); ++y) {
        for (int x = left; x < std::min(left + kTile, across); ++x) corners.push_back({x, y});
      }
      sums.add(corners, encoder, dictionary);
    });
  }
  job.report(1);
  // (trust·noisy + sum) / (trust + count) with trust = 30 / sigma, written to allow any sigma.
  const auto doubt = static_cast<float>(std::min(settings.sigma / kTrust, 1e9));
  return ((noisy + doubt * sums.sum(0)) / (1 + doubt * sums.count()))
      .topLeftCorner(plane.rows(), plane.cols());
}

Result denoise(const Plane& plane, const Settings& settings, const Job& job) {
  const double learning = settings.algorithm == "dct" ? 0 : 0.5;
  Result result;
  result.dictionary = learn_dictionary(training_patches(plane, settings.seed), settings,
                                       job.part(0, learning, "learning"), [](auto&&...) {});
  result.plane = denoise_with(plane, result.dictionary, settings, job.part(learning, 1));
  return result;
}

}  // namespace atomsmith::paper
