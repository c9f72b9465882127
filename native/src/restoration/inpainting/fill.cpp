#include "restoration/inpainting/fill.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <utility>
#include <vector>

#include "base/random.h"
#include "restoration/inpainting/tile.h"

namespace atomsmith::restoration {
namespace {

using namespace arrays;

/// Each tile learns a dictionary of its own. Smaller ones fit their content better, but take
/// longer.
constexpr int kTile = 128;

/// Units in which the samples span 1. Zero stays where it is if they reach across it, so that an
/// extreme sample costs the others no digits.
std::vector<Units> unit_range(const Raster& raster) {
  const double range = raster.highest() - raster.lowest();
  return {raster.channels().size(),
          {std::clamp(0.0, raster.lowest(), raster.highest()),
           std::max(range, std::numeric_limits<double>::min())}};
}

/// A window of a picture at half the size, in the picture's unit range.
struct Half {
  Box window;
  Box box;
  int channels;
  std::vector<float> samples;  ///< Pixel by pixel.

  [[nodiscard]] Layout layout() const { return {samples.data(), box, channels, {0, channels}}; }

  /// The bilinear enlargement, at a pixel of the full picture.
  [[nodiscard]] float enlarged(int x, int y, Index channel) const {
    const auto at = [&](int column, int row) {
      const Index pixel = Index{box[kY].mirrored(row)} * box[kX].size + box[kX].mirrored(column);
      return samples[pixel * channels + channel];
    };
    const auto two_nearest = [](int i) { return std::pair(i / 2, i / 2 + i % 2 * 2 - 1); };
    const auto [x0, x1] = two_nearest(x - window[kX].start);
    const auto [y0, y1] = two_nearest(y - window[kY].start);
    return (9 * at(x0, y0) + 3 * (at(x1, y0) + at(x0, y1)) + at(x1, y1)) / 16;
  }
};

/// Each sample is the mean of the known ones among four, and NaN if none is known.
Half halve(const Raster& raster, const Box& window, const Job& job) {
  const int width = (window[kX].size + 1) / 2;
  const int height = (window[kY].size + 1) / 2;
  const int channels = static_cast<int>(raster.channels().size());
  Half half{window, {{0, width}, {0, height}}, channels};
  half.samples.resize(half.box.count() * channels);
  const std::vector<Units> units = unit_range(raster);
  job.for_each(height, [&](Index y, int /*worker*/) {
    const int top = window[kY].start + 2 * static_cast<int>(y);
    const Region rows = raster.read({{window[kX].start, 2 * width}, {top, 2}}, units);
    for (Index x = 0; x < width; ++x) {
      for (int c = 0; c < channels; ++c) {
        const auto four = rows.planes[c].block<2, 2>(0, 2 * x);
        half.samples[(y * width + x) * channels + c] =
            four.isNaN().select(0, four).sum() / static_cast<float>(4 - four.isNaN().count());
      }
    }
  });
  return half;
}

/// A smaller picture is only the next one's first guess, and gets less care.
enum class Purpose : std::uint8_t { kResult, kGuess };

class Filler {
 public:
  Filler(const Raster& raster, const Holes& holes, Purpose purpose,
         const InpaintingSchedule& schedule, std::uint32_t seed, Target target)
      : raster_(raster),
        holes_(holes),
        purpose_(purpose),
        schedule_(schedule),
        seed_(seed),
        target_(target) {}

  void run(const Job& job) const {
    std::vector<Box> tiles;
    for (const Box& part : raster_.box().split(kTile)) {
      const Box tile = around_holes(holes_, part);
      if (tile[kX].size > 0) tiles.push_back(tile);
    }
    if (tiles.empty()) return;
    if (raster_.lowest() == raster_.highest()) {
      for (const Box& tile : tiles) {
        store({tile, Planes(units_.size(), Plane::Zero(tile[kY].size, tile[kX].size))});
      }
      return;
    }
    const Half guess = first_guess(job.part(0, 0.25));
    const Job refining = job.part(0.25, 1);
    refining.for_each(std::ssize(tiles), [&](Index index, int worker) {
      // Only the calling thread may report.
      const Job own = worker == 0 ? refining.nth_part(index, std::ssize(tiles)) : Job();
      fill_tile(tiles[index], guess, Random(seed_, index).bits(), own);
    });
  }

 private:
  /// The holes and their surroundings, of which wider holes need more, at half the size and whole.
  [[nodiscard]] Half first_guess(const Job& job) const {
    const Box damage = around_holes(holes_, raster_.box());
    const Box window =
        damage.grown(2 * (kTileMargin + damage.shortest_side())).within(raster_.box());
    Half half = halve(raster_, window, job.part(0, 0.2));
    const auto is_known = [](float sample) { return !std::isnan(sample); };
    // Holes far inside an area with no data have nothing known around them.
    if (std::ranges::none_of(half.samples, is_known))
      half = halve(raster_, raster_.box(), job.part(0.2, 0.2));
    if (std::ranges::all_of(half.samples, is_known)) return half;
    Holes holes(half.box[kY].size, half.box[kX].size);
    for (Index pixel = 0; pixel < holes.size(); ++pixel) {
      const std::span samples(&half.samples[pixel * half.channels], half.channels);
      holes(pixel) = std::ranges::all_of(samples, is_known) ? 0 : 1;
    }
    Half whole = half;
    // A single pixel cannot be halved again. What it lacks, no pixel had.
    std::ranges::replace_if(whole.samples, std::not_fn(is_known), 0.0F);
    if (holes.size() == 1) return whole;
    const Raster raster(half.layout(), {}, job.part(0.2, 0.2));
    Filler(raster, holes, Purpose::kGuess, schedule_, seed_, whole.samples.data())
        .run(job.part(0.2, 1));
    return whole;
  }

  void fill_tile(const Box& tile, const Half& guess, std::uint64_t seed, const Job& job) const {
    Region region = raster_.read(tile.grown(kTileMargin), units_);
    const Box& part = region.box;
    Holes missing = Holes::Zero(part[kY].size, part[kX].size);
    for (int row = 0; row < missing.rows(); ++row) {
      const int y = raster_.box()[kY].mirrored(part[kY].start + row);
      for (Index c = 0; c < region.channels(); ++c) {
        for (int column = 0; column < missing.cols(); ++column) {
          float& value = region.planes[c](row, column);
          if (!std::isnan(value)) continue;
          missing(row, column) = 1;
          value = guess.enlarged(raster_.box()[kX].mirrored(part[kX].start + column), y, c);
        }
      }
    }
    smooth_tile(region.planes, missing);
    if (purpose_ == Purpose::kResult || has_thick_hole(missing)) {
      refine_tile(region.planes, missing, purpose_ == Purpose::kResult, schedule_, seed, job);
    }
    store(region.cut(tile));
  }

  void store(Region tile) const {
    const Range across = tile.box[kX];
    const Range down = tile.box[kY];
    const auto wanted = holes_.block(down.start, across.start, down.size, across.size) != 0;
    for (Plane& plane : tile.planes) plane = wanted.select(plane, NAN);
    raster_.assign(tile, units_, target_);
  }

  const Raster& raster_;
  const Holes& holes_;
  Purpose purpose_;
  const InpaintingSchedule& schedule_;
  std::uint32_t seed_;
  Target target_;
  std::vector<Units> units_ = unit_range(raster_);
};

}  // namespace

void fill_holes(const Raster& raster, const Holes& holes, const InpaintingSchedule& schedule,
                std::uint32_t seed, Target target, const Job& job) {
  Filler(raster, holes, Purpose::kResult, schedule, seed, target).run(job);
}

}  // namespace atomsmith::restoration
