#include "restoration/multiscale.h"

#include <algorithm>
#include <cmath>

#include "arrays/filters.h"
#include "arrays/tiles.h"
#include "atomsmith/learn.h"
#include "restoration/collaborative/first_estimate.h"
#include "restoration/collaborative/group_passes.h"
#include "restoration/collaborative/point_sources.h"
#include "restoration/conditioner.h"
#include "restoration/patches.h"

namespace atomsmith::restoration {
namespace {

using namespace arrays;

/// Mirrored pixels around the picture, so that more than a few patches cover its outermost ones.
constexpr int kFringe = 2;

constexpr int kLowpassRadius = 10;

/// The lowest crossover that such a filter can make.
constexpr float kLowestCrossover = 0.4F;

/// As wide as the searches reach, so that the edges of a section come out like its middle.
int overlap_for(const Recipe& recipe) {
  int widest = 0;
  for (const Pass& pass : recipe.passes) {
    widest = std::max({widest, pass.geometry.search_cols, pass.geometry.search_rows});
  }
  return widest / 2;
}

/// The section with its overlap and fringe, and with more mirrored pixels if it is below `least`.
Box surroundings(const Box& section, const Box& whole, int overlap, int least) {
  Box part = section.grown(overlap).within(whole.grown(kFringe));
  for (int axis = 0; axis < part.rank(); ++axis) {
    const int lack = std::max(least - part[axis].size, 0);
    part[axis] = {part[axis].start - lack / 2, part[axis].size + lack};
  }
  return part;
}

/// Replaces the low frequencies of the noise with those of the next level's, if that has any.
void recompose(Region& noise, const std::optional<Region>& coarser, const LevelPlan& plan,
               const Job& job) {
  Region change = halved(noise, noise.box.halved(), job);
  const std::optional<Region> better =
      coarser ? std::optional(coarser->cut(change.box)) : std::nullopt;
  for (Index c = 0; c < change.channels(); ++c) {
    change.planes[c] = -change.planes[c];
    if (better) change.planes[c] += better->planes[c];
  }
  to_opponent(change.planes, job);
  for (Index p = 0; p < change.channels(); ++p) {
    const double crossover = std::max(better ? plan.planes[p].crossover : 0, kLowestCrossover);
    const std::vector<float> taps = taps_for(kLowpassRadius, [&](double frequency) {
      return std::exp2(-std::pow(frequency / crossover, 4));
    });
    for (int axis = 0; axis < change.box.rank(); ++axis) {
      change.planes[p] = convolved(change.planes[p], change.box, axis, taps, job);
    }
  }
  from_opponent(change.planes, job);
  const Region enlarged = doubled(change, noise.box, job);
  for (Index c = 0; c < noise.channels(); ++c) noise.planes[c] += enlarged.planes[c];
}

class MultiscaleDenoiser {
 public:
  MultiscaleDenoiser(const Pyramid& pyramid, const NoiseModel& model, const Recipe& recipe,
                     const ScaleRules& rules, const DenoiseOptions& options)
      : pyramid_(pyramid), model_(model), recipe_(recipe), rules_(rules), options_(options) {}

  Removal run(Target target, const Job& job) {
    // Each level takes a quarter of the time of the one before it.
    const int levels = model_.is_white() ? 1 : pyramid_.levels();
    const auto done_before = [&](int level) {
      return (std::pow(4, levels - 1 - level) - 1) / (std::pow(4, levels) - 1);
    };
    for (int level = levels - 1; level > 0; --level) {
      coarser_ = noise_of_level(level, job.part(done_before(level), done_before(level - 1)));
    }
    denoise_full_size(target, job.part(done_before(0), 1));
    return std::move(removal_);
  }

 private:
  /// Strength above 1 takes the noise to be that much stronger. Below 1 that would leave blotches,
  /// so there it gives back a share of the noise instead.
  [[nodiscard]] Conditioner conditioner_of(int level) const {
    return {pyramid_, level, model_, rules_, static_cast<float>(std::max(options_.strength, 1.0))};
  }

  Region noise_of_level(int level, const Job& job) {
    const Conditioner conditioner = conditioner_of(level);
    Matrix<float> cosines = overcomplete_dct<float>(kPatchLength, recipe_.first.atoms);
    Region noise = Region::blank(pyramid_.box(level), std::ssize(model_.channels));
    for_each_section(noise.box, job, [&](const Box& section, const Job& own) {
      noise.paste(noise_around(section, noise.box, conditioner, cosines, own).cut(section));
    });
    return noise;
  }

  void denoise_full_size(Target target, const Job& job) {
    const Conditioner conditioner = conditioner_of(0);
    const Box whole = pyramid_.box(0);
    Matrix<float>& dictionary = removal_.dictionary;
    if (options_.dictionary) {
      dictionary = options_.dictionary->cast<float>();
    } else if (whole.split(kSectionSide).size() > 1) {
      dictionary = learn_from(mosaic(conditioner, job.at_start()), job.at_start());
    }
    std::vector<Units> units = model_.units();
    for (Units& each : units) each.step *= std::min(options_.strength, 1.0);
    for_each_section(whole, job, [&](const Box& section, const Job& own) {
      const Region noise = noise_around(section, whole, conditioner, dictionary, own.part(0, 0.99));
      removal_.flux += pyramid_.raster().subtract(noise, section, units, target, own.part(0.99, 1));
    });
  }

  /// Squares from all over a large picture, one below the other.
  [[nodiscard]] Planes mosaic(const Conditioner& conditioner, const Job& job) const {
    constexpr int kSide = 96;
    const std::vector<Box> cells = pyramid_.box(0).split({6, 6});
    Planes mosaic(model_.channels.size(), Plane(std::ssize(cells) * kSide, kSide));
    job.for_each(std::ssize(cells), [&](Index i, int /*worker*/) {
      const auto middle = [&](int axis) {
        return Range{cells[i][axis].start + (cells[i][axis].size - kSide) / 2, kSide};
      };
      const Region square =
          conditioner.whitened(conditioner.samples({middle(kX), middle(kY)}, Job()), Job());
      for (Index p = 0; p < square.channels(); ++p) {
        mosaic[p].middleRows(i * kSide, kSide) = square.planes[p];
      }
    });
    return mosaic;
  }

  [[nodiscard]] Matrix<float> learn_from(const Planes& noisy, const Job& job) const {
    return learn_patch_dictionary(noisy, recipe_.first, options_.algorithm.value_or("ksvd-approx"),
                                  options_.seed, job.part(0, 1, "learning"));
  }

  /// The noise in a section and its surroundings. An empty dictionary is learned from them.
  Region noise_around(const Box& section, const Box& whole, const Conditioner& conditioner,
                      Matrix<float>& dictionary, const Job& job) {
    const int patch = dictionary.size() > 0 ? patch_size(dictionary) : 0;
    const int overlap = overlap_for(recipe_) + (model_.is_white() ? 0 : kLowpassRadius);
    const Box part = surroundings(section, whole, overlap, std::max(kMinRefinedSide, patch));
    const LevelPlan& plan = conditioner.plan();
    // The first estimate takes about as long as a pass.
    const double first = 1 / (1 + static_cast<double>(recipe_.passes.size()));
    const Region samples = conditioner.samples(part, job.part(0, 0.1 * first));
    const Job learning = job.part(0.1 * first, 0.4 * first);
    const Region noisy = conditioner.whitened(samples, learning.at_start());
    const Plane deviations = conditioner.deviations(samples, learning.at_start());
    if (dictionary.size() == 0) dictionary = learn_from(noisy.planes, learning);
    Planes planes =
        first_estimate(noisy, deviations, dictionary, recipe_.first, job.part(0.4 * first, first));
    removal_.group_atoms += refine(noisy, deviations, planes, recipe_.passes, plan.correlation,
                                   memory_, job.part(first, 1));
    const Job ending = job.at_end();
    for (Index p = 0; p < noisy.channels(); ++p) {
      planes[p] = residual_without_spots(noisy.planes[p], std::move(planes[p]), deviations,
                                         plan.planes[p].tail, ending);
    }
    Region noise = conditioner.unwhitened(std::move(planes), samples, ending);
    if (!model_.is_white()) recompose(noise, coarser_, plan, ending);
    return noise;
  }

  const Pyramid& pyramid_;
  const NoiseModel& model_;
  const Recipe& recipe_;
  const ScaleRules& rules_;
  const DenoiseOptions& options_;
  std::optional<Region> coarser_;  ///< The noise of the last level that was finished.
  simd::Scratch<float> memory_;
  Removal removal_;
};

}  // namespace

Removal remove_noise(const Pyramid& pyramid, const NoiseModel& model, const Recipe& recipe,
                     const ScaleRules& rules, const DenoiseOptions& options, Target target,
                     const Job& job) {
  return MultiscaleDenoiser(pyramid, model, recipe, rules, options).run(target, job);
}

}  // namespace atomsmith::restoration
