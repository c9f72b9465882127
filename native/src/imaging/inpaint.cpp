// Inpainting goes from coarse to fine. A picture of half the size, whose holes are half as wide,
// is filled first. It gives the first guess that each tile of the full size then refines.

#include "atomsmith/inpaint.h"

#include <algorithm>
#include <optional>
#include <utility>
#include <vector>

#include "base/check.h"
#include "base/random.h"
#include "imaging/inpaint_tile.h"
#include "imaging/picture.h"
#include "imaging/tiles.h"

namespace atomsmith {
namespace {

/// Each tile learns a dictionary of its own. Smaller ones fit their content better, but take
/// longer.
constexpr int kTile = 128;

std::vector<Rect> tiles_with_holes(const Holes& holes) {
  const Rect all{0, 0, static_cast<int>(holes.cols()), static_cast<int>(holes.rows())};
  std::vector<Rect> tiles;
  for (const Rect part : split(all, kTile)) {
    const Rect tile = around_holes(holes, part);
    if (tile.width > 0) tiles.push_back(tile);
  }
  return tiles;
}

/// A window of a picture at half the size, in the picture's unit range.
struct Half {
  Rect window;
  Image<float> image;
  Holes holes;

  /// The bilinear enlargement, at a pixel of the full picture.
  [[nodiscard]] float enlarged(int x, int y, int plane) const {
    const auto at = [&](int column, int row) {
      const Index pixel = Index{std::clamp(row, 0, image.height - 1)} * image.width +
                          std::clamp(column, 0, image.width - 1);
      return image.data[pixel * image.channels + plane];
    };
    const auto two_nearest = [](int i) { return std::pair(i / 2, i / 2 + i % 2 * 2 - 1); };
    const auto [x0, x1] = two_nearest(x - window.x);
    const auto [y0, y1] = two_nearest(y - window.y);
    return (9 * at(x0, y0) + 3 * (at(x1, y0) + at(x0, y1)) + at(x1, y1)) / 16;
  }
};

/// The holes and their surroundings, of which wider holes need more.
Rect surroundings(const Holes& holes, Rect whole) {
  const Rect damage = around_holes(holes, whole);
  return damage.grown(2 * (inpainting::kMargin + std::min(damage.width, damage.height)))
      .within(whole);
}

/// Each pixel is the mean of the known ones among four, and missing if none is known.
Half halve(const Picture& picture, const Holes& holes, const Job& job) {
  const Rect window = surroundings(holes, picture.whole());
  const int width = (window.width + 1) / 2;
  const int height = (window.height + 1) / 2;
  const int planes = picture.planes();
  Half half{window,
            {std::vector<float>(std::size_t{1} * width * height * planes), width, height, planes},
            Holes(height, width)};
  job.for_each(height, [&](Index y, int) {
    const int top = window.y + 2 * static_cast<int>(y);
    const int bottom = std::min(top + 1, picture.height() - 1);
    const Planes rows = picture.read({window.x, top, 2 * width, 2}, picture.unit_range());
    for (int x = 0; x < width; ++x) {
      const int left = window.x + 2 * x;
      const int right = std::min(left + 1, picture.width() - 1);
      const int known =
          !holes(top, left) + !holes(top, right) + !holes(bottom, left) + !holes(bottom, right);
      half.holes(y, x) = known == 0;
      for (int c = 0; c < planes; ++c) {
        half.image.data[(y * width + x) * planes + c] =
            rows[c].block<2, 2>(0, Index{2} * x).sum() / static_cast<float>(std::max(known, 1));
      }
    }
  });
  return half;
}

/// A smaller picture is only the next one's first guess, and gets less care.
enum class Purpose : std::uint8_t { kResult, kGuess };

void fill_tile(const Picture& picture, const Holes& holes, const Half& half, Rect tile,
               Purpose purpose, std::uint64_t seed, const Job& job) {
  const Rect part = tile.grown(inpainting::kMargin);
  Planes planes = picture.read(part, picture.unit_range());
  Holes part_holes(part.height, part.width);
  for (int row = 0; row < part.height; ++row) {
    for (int column = 0; column < part.width; ++column) {
      const int x = mirrored(part.x + column, picture.width());
      const int y = mirrored(part.y + row, picture.height());
      part_holes(row, column) = holes(y, x);
      if (holes(y, x) == 0) continue;
      for (int c = 0; c < picture.planes(); ++c) planes[c](row, column) = half.enlarged(x, y, c);
    }
  }
  inpainting::smooth_tile(planes, part_holes);
  if (purpose == Purpose::kResult || has_thick_hole(part_holes)) {
    inpainting::refine_tile(planes, part_holes, purpose == Purpose::kResult, seed, job);
  }
  for (Plane& plane : planes) {
    plane = plane.block(inpainting::kMargin, inpainting::kMargin, tile.height, tile.width).eval();
  }
  picture.fill(tile.x, tile.y, planes, picture.unit_range());
}

void fill(const Picture& picture, const Holes& holes, Purpose purpose, std::uint32_t seed,
          const Job& job) {
  const std::vector<Rect> tiles = tiles_with_holes(holes);
  if (tiles.empty()) return;
  if (picture.lowest() == picture.highest()) {
    for (const Rect tile : tiles) {
      const Planes even(picture.planes(), Plane::Zero(tile.height, tile.width));
      picture.fill(tile.x, tile.y, even, picture.unit_range());
    }
    return;
  }
  Half half = halve(picture, holes, job.part(0, 0.05));
  if (half.holes.maxCoeff() != 0) {
    Image<float> whole;
    fill(Picture(half.image.view(), whole, flat(half.holes), job.part(0.05, 0.05)), half.holes,
         Purpose::kGuess, seed, job.part(0.05, 0.25));
    half.image = std::move(whole);
  }
  const Job refining = job.part(0.25, 1);
  refining.for_each(std::ssize(tiles), [&](Index index, int worker) {
    // Only the calling thread may report.
    const Job part = worker == 0 ? nth_part(refining, index, std::ssize(tiles)) : Job();
    fill_tile(picture, holes, half, tiles[index], purpose, Random(seed, index).bits(), part);
  });
}

}  // namespace

template <Sample T>
Image<T> inpaint(const ImageView<T>& image, const ImageView<std::uint8_t>& mask,
                 const InpaintOptions& options, const Execution& execution) {
  check_shape("image", image.width, image.height, image.channels, image.data.size());
  check_shape("mask", mask.width, mask.height, mask.channels, mask.data.size());
  require(mask.width == image.width && mask.height == image.height, "mask",
          "must have the image's size, ", image.width, "×", image.height, ", but is ", mask.width,
          "×", mask.height);
  const Holes holes = holes_in(mask);
  require(holes.minCoeff() == 0, "mask",
          "must leave some pixel known, as zero, but marks them all as missing");
  const Job job(execution, "inpainting");
  Image<T> result;
  const Picture picture(image, result, flat(holes), job.part(0, 0));
  const std::optional<Picture> alpha = picture.alpha(job.part(0, 0));
  fill(picture, holes, Purpose::kResult, options.seed, job.part(0, 0.95));
  if (alpha) fill(*alpha, holes, Purpose::kResult, options.seed, job.part(0.95, 1));
  job.report(1);
  return result;
}

using MaskView = ImageView<std::uint8_t>;
template Image<std::uint8_t> inpaint(const ImageView<std::uint8_t>&, const MaskView&,
                                     const InpaintOptions&, const Execution&);
template Image<std::uint16_t> inpaint(const ImageView<std::uint16_t>&, const MaskView&,
                                      const InpaintOptions&, const Execution&);
template Image<float> inpaint(const ImageView<float>&, const MaskView&, const InpaintOptions&,
                              const Execution&);
template Image<double> inpaint(const ImageView<double>&, const MaskView&, const InpaintOptions&,
                               const Execution&);

}  // namespace atomsmith
