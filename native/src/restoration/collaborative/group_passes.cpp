#include "restoration/collaborative/group_passes.h"

#include <algorithm>
#include <atomic>
#include <bit>
#include <cmath>
#include <vector>

#include "arrays/tiles.h"
#include "restoration/collaborative/matching.h"
#include "restoration/collaborative/strips.h"

namespace atomsmith::restoration {
namespace {

using namespace arrays;
using simd::Buffer;

/// No estimate strays further from the noisy picture, so no fault can grow from pass to pass.
constexpr float kFarthest = 8;

/// Planes one below the other in borrowed memory, with the spare columns that the kernels need.
class Stack {
 public:
  /// `planes` of zeros. The memory only ever grows.
  Stack(Index planes, const Box& part, simd::Scratch<float>& memory, const Job& job)
      : rows_(part[kY].size),
        cols_(part[kX].size),
        // An odd number of cache lines, so that the rows spread over all cache sets.
        stride_(simd::padded<float>(cols_ + kMaxPatchWidth) | simd::padded<float>(1)) {
    values_ = memory.at_least(planes * rows_ * stride_);
    for_each_band(planes * rows_, job,
                  [&](int top, int height) { std::fill_n(at(0, 0, top), height * stride_, 0.0F); });
  }

  /// The same planes, counted from `plane` on.
  [[nodiscard]] Stack from(Index plane) const {
    Stack rest = *this;
    rest.values_ = at(plane, 0, 0);
    return rest;
  }

  [[nodiscard]] Index stride() const { return stride_; }
  [[nodiscard]] float* at(Index plane, Index x, Index y) const {
    return values_ + (plane * rows_ + y) * stride_ + x;
  }
  [[nodiscard]] auto row(Index plane, Index y) const {
    return Eigen::Map<Eigen::Array<float, 1, Eigen::Dynamic>>(at(plane, 0, y), cols_);
  }

 private:
  Index rows_;
  Index cols_;
  Index stride_;
  float* values_;
};

/// The search windows along one axis, as positions of a patch's corner.
struct Axis {
  int last;
  int window;
  int lean;

  Axis(Index size, int patch, int wanted, int block, int pass)
      : last(static_cast<int>(size) - patch),
        window(std::min(wanted, (last + 1) / block * block)),
        lean(pass % 2) {}

  /// A window has an even size, so it leans to either side in turn. At an edge it moves inwards.
  [[nodiscard]] int window_start(int reference) const {
    return std::clamp(reference - window / 2 + lean, 0, last + 1 - window);
  }
};

Buffer<float> patch_window(int width, int length, float taper) {
  Buffer<float> window(length);
  for (int i = 0; i < length; ++i) {
    const int row = i / width;
    const double x = (2.0 * (i % width) + 1) / width - 1;
    const double y = (2.0 * row + 1) * width / length - 1;
    window[i] = static_cast<float>(std::exp(-taper * (x * x + y * y)));
  }
  return window;
}

class Refiner {
 public:
  Refiner(const Region& noisy, const Plane& deviations, Planes& estimate,
          simd::Scratch<float>& memory, const Job& job)
      : noisy_(noisy.planes),
        part_(noisy.box),
        deviations_(deviations),
        estimate_(estimate),
        workers_(job.threads()),
        input_(3 * planes_ + 2, part_, memory, job) {}

  /// Returns the number of atoms that its groups took.
  Index run(const Pass& pass, const Tuning& tuning, int index, const Job& job) {
    for_each_band(part_[kY].size, job.at_start(), [&](int top, int height) {
      for (int y = top; y < top + height; ++y) mix_inputs(tuning.blend, y);
    });
    const Pass::Geometry& geometry = pass.geometry;
    const int height = (geometry.length + geometry.width - 1) / geometry.width;
    const Sweep sweep{
        pass,
        tuning.rule,
        index,
        height,
        patch_window(geometry.width, geometry.length, tuning.blend.taper),
        Axis(part_[kX].size, geometry.width, geometry.search_cols, kSearchBlockCols, index),
        Axis(part_[kY].size, height, geometry.search_rows, kSearchBlockRows, index)};
    // Wide enough that tiles which run at once share no pixel.
    const int gap = std::max(geometry.search_cols, geometry.search_rows) + 2 * kMaxPatchWidth;
    std::atomic<Index> atoms = 0;
    for_each_tile({{0, sweep.across.last + 1}, {0, sweep.down.last + 1}}, gap, job,
                  [&](const Box& tile, int worker, const Job& own) {
                    atoms += filter_tile(sweep, tile, workers_[worker], own);
                  });
    for_each_band(part_[kY].size, job.at_end(), [&](int top, int height) {
      for (int y = top; y < top + height; ++y) update_estimate(tuning.blend.gain, y);
    });
    return atoms;
  }

 private:
  struct Sweep {
    const Pass& pass;
    const GroupRule& rule;
    int index;
    int patch_height;
    Buffer<float> window;
    Axis across;
    Axis down;
  };

  /// A tile's strips. The sums are zero between tiles.
  struct Worker {
    Buffer<float> pilot;
    Buffer<float> input;
    Buffer<float> sums;
    Buffer<std::int32_t> guide;  ///< In pairs, and not in strips.
  };

  void mix_inputs(const Blend& blend, Index y) {
    for (int c = 0; c < planes_; ++c) {
      const auto x = estimate_[c].row(y);
      auto input = input_.row(c, y);
      input = x + blend.feedback * (noisy_[c].row(y) - x) + blend.momentum * (input - x);
      pilot_.row(c, y) = x + blend.pilot * (input - x);
    }
    const auto x = estimate_[0].row(y);
    guide_.row(0, y) = x + blend.guide * (noisy_[0].row(y) - x);
  }

  void update_estimate(float gain, Index y) {
    auto weights = sums_.row(planes_, y);
    for (int c = 0; c < planes_; ++c) {
      auto x = estimate_[c].row(y);
      // A pixel without any estimate keeps its value.
      x += gain * (sums_.row(c, y) - weights * x) / weights.max(1e-12F);
      x = x.max(noisy_[c].row(y) - kFarthest * deviations_.row(y))
              .min(noisy_[c].row(y) + kFarthest * deviations_.row(y));
      sums_.row(c, y).setZero();
    }
    weights.setZero();
  }

  Index filter_tile(const Sweep& sweep, const Box& tile, Worker& worker, const Job& job) {
    const auto [width, length, count, step, search_cols, search_rows] = sweep.pass.geometry;
    const Axis& across = sweep.across;
    const Axis& down = sweep.down;
    const int left = across.window_start(tile[kX].start);
    const int top = down.window_start(tile[kY].start);
    const StripLayout layout{
        width, across.window_start(tile[kX].end() - 1) + across.window + width - 1 - left,
        down.window_start(tile[kY].end() - 1) + down.window + sweep.patch_height - 1 - top};
    const GroupStrips strips = strips_of(layout, left, top, worker);
    const Index stride = simd::padded<std::int32_t>(layout.cols);
    worker.guide.resize(stride * layout.rows);
    for (int y = 0; y + 1 < layout.rows; ++y) {
      pair_up(guide_.at(0, left, top + y), guide_.at(0, left, top + y + 1), layout.cols,
              &worker.guide[y * stride]);
    }

    const auto filter = GroupFilter::make({count, length, planes_}, sweep.pass.refit, sweep.rule,
                                          sweep.window.data());
    std::vector<std::int32_t> matches(across.window * down.window + 16);
    std::vector<int> offsets(count);
    const Grid columns{part_[kX].start, across.last, step};
    const Grid rows{part_[kY].start, down.last, step};
    const auto centres = deviations_.bottomRightCorner(part_[kY].size - sweep.patch_height / 2,
                                                       part_[kX].size - width / 2);
    Index atoms = 0;
    // Each pass has its own phases, so that different patches lead the groups.
    for (const int x : columns.positions(tile[kX], 2 * sweep.index)) {
      const std::vector<int> ys =
          rows.positions(tile[kY], 7 * sweep.index / 2 + columns.stagger(x));
      // Read ahead of the work, so that their cache misses overlap.
      const Eigen::ArrayXf variances = centres(ys, x).square();
      for (Index i = 0; i < variances.size(); ++i) {
        const int y = ys[i];
        const int col = across.window_start(x);
        const int row = down.window_start(y);
        find_matches({&worker.guide[(row - top) * stride + col - left], stride, across.window,
                      down.window, x - col, y - row, width, sweep.patch_height / 2 * 2},
                     count, matches.data());
        for (int j = 0; j < count; ++j) {
          offsets[j] = layout.offset(col - left + matches[j] % kSearchSide,
                                     row - top + matches[j] / kSearchSide);
        }
        atoms += filter->filter(strips, offsets.data(), variances(i));
      }
      job.report(static_cast<double>(x - tile[kX].start) / tile[kX].size);
    }
    for (int c = 0; c <= planes_; ++c) {
      fold(layout, strips.sums + c * layout.size(), sums_.at(c, left, top), sums_.stride());
    }
    return atoms;
  }

  GroupStrips strips_of(const StripLayout& layout, int left, int top, Worker& worker) {
    const Index size = layout.size();
    if (std::ssize(worker.pilot) < planes_ * size) {
      // With room to spare, since the next tile is often a little larger.
      const Index room = size + size / 4;
      worker = {Buffer<float>(planes_ * room), Buffer<float>(planes_ * room),
                Buffer<float>((planes_ + 1) * room)};
    }
    for (int c = 0; c < planes_; ++c) {
      unfold(layout, pilot_.at(c, left, top), pilot_.stride(), &worker.pilot[c * size]);
      unfold(layout, input_.at(c, left, top), input_.stride(), &worker.input[c * size]);
    }
    return {size, worker.pilot.data(), worker.input.data(), worker.sums.data()};
  }

  const Planes& noisy_;
  const Box& part_;
  const Plane& deviations_;
  Planes& estimate_;
  std::vector<Worker> workers_;
  int planes_ = static_cast<int>(noisy_.size());
  Stack input_;
  Stack pilot_ = input_.from(planes_);
  Stack guide_ = pilot_.from(planes_);
  Stack sums_ = guide_.from(1);  ///< With one more plane, for the weights.
};

Tuning tuning_of(const Pass& pass, float correlation) {
  using Numbers = std::array<float, sizeof(Tuning) / sizeof(float)>;
  Numbers numbers{};
  std::ranges::transform(std::bit_cast<Numbers>(pass.white),
                         std::bit_cast<Numbers>(pass.correlated), numbers.begin(),
                         [&](float a, float b) { return std::lerp(a, b, correlation); });
  return std::bit_cast<Tuning>(numbers);
}

}  // namespace

Index refine(const Region& noisy, const Plane& deviations, Planes& estimate,
             std::span<const Pass> passes, float correlation, simd::Scratch<float>& memory,
             const Job& job) {
  Refiner refiner(noisy, deviations, estimate, memory, job.at_start());
  const int count = static_cast<int>(passes.size());
  Index atoms = 0;
  for (int i = 0; i < count; ++i) {
    atoms += refiner.run(passes[i], tuning_of(passes[i], correlation), i, job.nth_part(i, count));
  }
  return atoms;
}

}  // namespace atomsmith::restoration
