#include "restoration/paper/paper.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <unordered_map>
#include <vector>

#include "arrays/gaps.h"
#include "arrays/tiles.h"
#include "atomsmith/learn.h"
#include "base/check.h"
#include "base/random.h"
#include "restoration/noise/model.h"
#include "restoration/patches.h"

namespace atomsmith::restoration::paper {
namespace {

using namespace arrays;

// The paper's constants.
constexpr double kGain = 1.15;
constexpr double kTrust = 30;
constexpr Index kTrainingPatches = 5000;
constexpr int kBatchEpochs = 10;
constexpr int kOnlineEpochs = 2;
constexpr double kForgetting = 0.99;
constexpr int kPeriod = 50;

constexpr Index kLooksPerEpoch = 5;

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

/// The places of patches: the picture, mirrored where it is smaller than one.
Box canvas_of(const Raster& picture, int size) {
  return {{0, std::max(picture.box()[kX].size, size)}, {0, std::max(picture.box()[kY].size, size)}};
}

Region opponent_colours(const Raster& picture, const Box& part, std::span<const Units> units) {
  Region region = picture.read(part, units);
  fill_gaps(region);
  to_opponent(region.planes);
  return region;
}

}  // namespace

void check_peak(const Raster& picture, double peak) {
  const double range = picture.highest() - picture.lowest();
  require(range < 1e9 * peak && (range > 1e-9 * peak || range == 0), "peak",
          "must be near the picture's white, but is ", peak, " for samples from ", picture.lowest(),
          " to ", picture.highest());
}

CodingOptions coding(double sigma, Index length) {
  return {.max_residual = kGain * sigma * std::sqrt(static_cast<double>(length))};
}

Matrix<float> training_patches(const Raster& picture, const Settings& settings) {
  const Box canvas = canvas_of(picture, kPatchSize);
  const Index across = canvas[kX].size - kPatchSize + 1;
  const Index all = across * (canvas[kY].size - kPatchSize + 1);
  // The start of a Fisher-Yates shuffle of all patches, which stores only the entries that moved.
  std::unordered_map<Index, Index> moved;
  const auto entry = [&](Index i) -> Index& { return moved.try_emplace(i, i).first->second; };
  Random random(settings.seed);
  const std::vector<Units> levels(picture.channels().size(), {picture.lowest(), settings.level()});
  Matrix<float> patches(kPatchLength, std::min(all, kTrainingPatches));
  for (Index i = 0; i < patches.cols(); ++i) {
    std::swap(entry(i), entry(i + random.below(all - i)));
    const Box place{{static_cast<int>(entry(i) % across), kPatchSize},
                    {static_cast<int>(entry(i) / across), kPatchSize}};
    const Planes pixels = opponent_colours(picture, place, levels).planes;
    patches.col(i) = (pixels[0] - pixels[0].mean()).reshaped<Eigen::RowMajor>();
  }
  return patches;
}

Matrix<float> learn_dictionary(const Matrix<float>& patches, const Settings& settings,
                               const Job& job, const Watcher& watch) {
  check_patch_learner(settings.algorithm, "algorithm");
  const Matrix<float> start = overcomplete_dct<float>(patches.rows(), kAtoms);
  const bool fixed = settings.algorithm == "dct";
  watch(start, 0, fixed ? 1 : 0);
  if (fixed) return start;
  const LearnOptions options{.coding = coding(settings.sigma_in_levels(), patches.rows()),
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

Flux denoise_with(const Raster& picture, const Matrix<float>& dictionary, const Settings& settings,
                  Target target, const Job& job) {
  if (settings.sigma < std::numeric_limits<double>::min()) return {};
  std::vector<Units> units = units_of(tones_of(picture));
  for (Units& each : units) each = {each.origin, settings.sigma, kNoiseReach};
  const int size = patch_size(dictionary);
  const PatchCoder coder(dictionary, size, coding(1, dictionary.rows()), job.at_start());
  // The noisy pixel, which has no residual, counts as this many estimates.
  const auto trust = static_cast<float>(std::min(kTrust / settings.sigma_in_levels(), 1e30));
  Flux flux;
  for_each_section(picture.box(), job, [&](const Box& section, const Job& own) {
    Region region =
        opponent_colours(picture, section.grown(size - 1).within(canvas_of(picture, size)), units);
    for (Index p = 0; p < region.channels(); ++p) {
      const Residuals residuals =
          coder.cover(region.planes[p], region.box, 1, own.nth_part(p, region.channels()));
      region.planes[p] = residuals.sums[0] / (trust + residuals.count);
    }
    from_opponent(region.planes);
    flux += picture.subtract(region, section, units, target, own.at_end());
  });
  return flux;
}

}  // namespace atomsmith::restoration::paper
