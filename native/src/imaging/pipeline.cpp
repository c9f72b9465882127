#include "imaging/pipeline.h"

#include <algorithm>
#include <cmath>

#include "imaging/first_pass.h"
#include "imaging/group_passes.h"
#include "imaging/patches.h"
#include "imaging/point_sources.h"
#include "imaging/tiles.h"
#include "imaging/whitening.h"

namespace atomsmith {
namespace {

/// As wide as the searches reach, so that the edges of a section come out like its middle.
int overlap_for(const Recipe& recipe) {
  int widest = 0;
  for (const Pass& pass : recipe.passes) {
    widest = std::max({widest, pass.geometry.search_cols, pass.geometry.search_rows});
  }
  return widest / 2;
}

/// Mirrored pixels around the picture, so that more than a few patches cover its outermost ones.
constexpr int kFringe = 2;

/// The section with its overlap and fringe, and with more mirrored pixels if it is below `least`.
Rect surroundings(Rect section, const Picture& picture, int overlap, int least) {
  const auto widen = [&](int start, int size, int whole) {
    const int from = std::max(start - overlap, -kFringe);
    const int length = std::min(start + size + overlap, whole + kFringe) - from;
    const int lack = std::max(least - length, 0);
    return std::pair{from - lack / 2, length + lack};
  };
  const auto [x, width] = widen(section.x, section.width, picture.width());
  const auto [y, height] = widen(section.y, section.height, picture.height());
  return {x, y, width, height};
}

class Pipeline {
 public:
  Pipeline(const Picture& picture, const NoiseModel& model, const DenoiseOptions& options)
      : picture_(picture), model_(model), options_(options) {
    if (options.dictionary) dictionary_ = options.dictionary->cast<float>();
  }

  Matrix<float> run(const Job& job) {
    const bool large = std::max(picture_.width(), picture_.height()) > kSectionSide;
    if (large && dictionary_.size() == 0) learn_from(mosaic(job.part(0, 0)), job.part(0, 0));
    for_each_section(picture_.whole(), job,
                     [&](Rect section, const Job& own) { denoise_section(section, own); });
    return dictionary_;
  }

 private:
  /// Strength above 1 takes the noise to be that much stronger. Below 1 that would leave blotches,
  /// so there it gives back a share of the noise instead.
  [[nodiscard]] float boost() const { return static_cast<float>(std::max(options_.strength, 1.0)); }

  [[nodiscard]] Planes read(Rect part, const Job& job) const {
    Planes planes = read_whitened(picture_, part, model_, job);
    if (boost() > 1) {
      for (Plane& plane : planes) plane /= boost();
    }
    return planes;
  }

  /// Squares from all over a large picture, one below the other.
  [[nodiscard]] Planes mosaic(const Job& job) const {
    constexpr int kSide = 96;
    constexpr int kAcross = 6;
    const std::vector<Rect> cells = split(picture_.whole(), kAcross, kAcross);
    Planes mosaic(picture_.planes());
    for (Plane& plane : mosaic) plane.resize(std::ssize(cells) * kSide, kSide);
    job.for_each(std::ssize(cells), [&](Index i, int /*worker*/) {
      const auto [x, y, width, height] = cells[i];
      const Planes square =
          read({x + (width - kSide) / 2, y + (height - kSide) / 2, kSide, kSide}, Job());
      for (std::size_t c = 0; c < square.size(); ++c) {
        mosaic[c].middleRows(i * kSide, kSide) = square[c];
      }
    });
    return mosaic;
  }

  void learn_from(const Planes& noisy, const Job& job) {
    dictionary_ =
        learn_patch_dictionary(noisy, recipe_.first, options_.algorithm.value_or("ksvd-approx"),
                               options_.seed, job.part(0, 1, "learning"));
  }

  void denoise_section(Rect section, const Job& job) {
    const int patch = dictionary_.size() > 0 ? patch_size(dictionary_) : 0;
    const Rect part =
        surroundings(section, picture_, overlap_for(recipe_), std::max(kMinRefinedSide, patch));
    // The first estimate takes about as long as a pass.
    const double first = 1 / (1 + static_cast<double>(recipe_.passes.size()));
    const Planes noisy = read(part, job.part(0, 0.1 * first));
    if (dictionary_.size() == 0) learn_from(noisy, job.part(0.1 * first, 0.4 * first));
    Planes planes =
        first_estimate(noisy, part, dictionary_, recipe_.first, job.part(0.4 * first, first));
    refine(noisy, part, planes, recipe_.passes, memory_, job.part(first, 0.99));
    for (std::size_t c = 0; c < planes.size(); ++c) {
      planes[c] = noise_in(noisy[c], std::move(planes[c]), job.part(0.99, 0.99));
      if (boost() > 1) planes[c] *= boost();
    }
    subtract_noise(picture_, section, std::move(planes), part, model_,
                   std::min(options_.strength, 1.0), job.part(0.99, 1));
  }

  const Picture& picture_;
  const NoiseModel& model_;
  const DenoiseOptions& options_;
  Recipe recipe_ = recipe_of(options_.preset, picture_.planes());
  Matrix<float> dictionary_;
  kernels::Scratch<float> memory_;
};

}  // namespace

Matrix<float> remove_noise(const Picture& picture, const NoiseModel& model,
                           const DenoiseOptions& options, const Job& job) {
  return Pipeline(picture, model, options).run(job);
}

}  // namespace atomsmith
