#include "imaging/paper.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <unordered_map>
#include <vector>

#include "atomsmith/learn.h"
#include "base/check.h"
#include "base/random.h"
#include "imaging/patches.h"
#include "imaging/tiles.h"
#include "imaging/transforms.h"
#include "imaging/whitening.h"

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
Rect canvas_of(const Picture& picture, int size) {
  return {0, 0, std::max(picture.width(), size), std::max(picture.height(), size)};
}

}  // namespace

void check_peak(const Picture& picture, double peak) {
  const double range = picture.highest() - picture.lowest();
  require(range < 1e9 * peak && (range > 1e-9 * peak || range == 0), "peak",
          "must be near the picture's white, but is ", peak, " for samples from ", picture.lowest(),
          " to ", picture.highest());
}

CodingOptions coding(double sigma, Index length) {
  return {.max_residual = kGain * sigma * std::sqrt(static_cast<double>(length))};
}

Matrix<float> training_patches(const Picture& picture, const Settings& settings) {
  const Rect canvas = canvas_of(picture, kPatchSize);
  const Index across = canvas.width - kPatchSize + 1;
  const Index all = across * (canvas.height - kPatchSize + 1);
  // The start of a Fisher-Yates shuffle of all patches, which stores only the entries that moved.
  std::unordered_map<Index, Index> moved;
  const auto entry = [&](Index i) -> Index& { return moved.try_emplace(i, i).first->second; };
  Random random(settings.seed);
  Matrix<float> patches(kPatchLength, std::min(all, kTrainingPatches));
  for (Index i = 0; i < patches.cols(); ++i) {
    std::swap(entry(i), entry(i + random.below(all - i)));
    const Rect place{static_cast<int>(entry(i) % across), static_cast<int>(entry(i) / across),
                     kPatchSize, kPatchSize};
    Planes pixels = picture.read(place, {picture.lowest(), settings.level()});
    change_colours(pixels);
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

void denoise_with(const Picture& picture, const Matrix<float>& dictionary, const Settings& settings,
                  const Job& job) {
  if (settings.sigma < std::numeric_limits<double>::min()) return;
  NoiseModel model = white_noise(picture, settings.sigma);
  model.limits = {};  // The paper makes no allowance for clipping.
  const int size = patch_size(dictionary);
  const PatchCoder coder(dictionary, size, coding(1, dictionary.rows()), job.part(0, 0));
  // The noisy pixel, which has no residual, counts as this many estimates.
  const auto trust = static_cast<float>(std::min(kTrust / settings.sigma_in_levels(), 1e30));
  for_each_section(picture.whole(), job, [&](Rect section, const Job& own) {
    const Rect part = section.grown(size - 1).within(canvas_of(picture, size));
    Planes planes = read_whitened(picture, part, model, own.part(0, 0));
    for (Index c = 0; c < picture.planes(); ++c) {
      const Residuals residuals =
          coder.cover(planes[c], part, 1, nth_part(own, c, picture.planes()));
      planes[c] = residuals.sums[0] / (trust + residuals.count);
    }
    subtract_noise(picture, section, std::move(planes), part, model, 1, own.part(1, 1));
  });
}

Matrix<float> denoise(const Picture& picture, const Settings& settings, const Job& job) {
  // Learning takes about as long as coding 512×512 samples.
  const double samples = 1.0 * picture.width() * picture.height() * picture.planes();
  const double learning = settings.algorithm == "dct" ? 0 : 1 / (1 + samples / (512 * 512));
  Matrix<float> dictionary = learn_dictionary(training_patches(picture, settings), settings,
                                              job.part(0, learning, "learning"), [](auto&&...) {});
  denoise_with(picture, dictionary, settings, job.part(learning, 1));
  return dictionary;
}

}  // namespace atomsmith::paper
