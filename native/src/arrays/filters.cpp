#include "arrays/filters.h"

#include <cmath>
#include <numbers>
#include <numeric>

#include "arrays/tiles.h"
#include "simd/weighted_sum.h"

namespace atomsmith::arrays {
namespace {

/// Output q·P + p of a filter with P phases is Σₖ phases[p].taps[k]·input[q·step + first + k].
struct Polyphase {
  struct Phase {
    int first;
    std::vector<float> taps;
  };
  int step;
  std::vector<Phase> phases;

  /// An output's phase, and the position of its first input.
  [[nodiscard]] std::pair<const Phase&, int> source(int output) const {
    const int count = static_cast<int>(phases.size());
    const int p = (output % count + count) % count;
    return {phases[p], (output - p) / count * step + phases[p].first};
  }
};

std::vector<float> normalised(std::vector<float> taps) {
  const float sum = std::accumulate(taps.begin(), taps.end(), 0.0F);
  for (float& tap : taps) tap /= sum;
  return taps;
}

/// sinc(x)·sinc(x/3) at x = from, from + step, … up to 3. No x may be 0.
std::vector<float> lanczos(double from, double step) {
  std::vector<float> taps;
  for (int k = 0; from + k * step < 3; ++k) {
    const double angle = std::numbers::pi * (from + k * step);
    taps.push_back(static_cast<float>(std::sin(angle) * std::sin(angle / 3) / (angle * angle)));
  }
  return normalised(taps);
}

/// Along axis 0, where the taps meet shifted copies of one line.
void filter_lines(const Plane& in, Range from, const Polyphase& filter, Range to, Plane& out,
                  const Job& job) {
  const int phases = static_cast<int>(filter.phases.size());
  const Range reach{
      filter.source(to.start).second,
      (to.size / phases + 2) * filter.step + static_cast<int>(filter.phases[0].taps.size())};
  for_each_band(in.rows(), job, [&](int top, int height) {
    std::vector<float> line(reach.size);
    std::vector<float> sums(reach.size);
    std::vector<const float*> terms;
    for (int row = top; row < top + height; ++row) {
      const float* values = in.row(row).data();
      for (int i = 0; i < reach.size; ++i) line[i] = values[from.mirrored(reach.start + i)];
      for (int lead = 0; lead < std::min(phases, to.size); ++lead) {
        const auto [phase, first] = filter.source(to.start + lead);
        const int count = (to.size - lead + phases - 1) / phases;
        terms.resize(phase.taps.size());
        std::iota(terms.begin(), terms.end(), &line[first - reach.start]);
        simd::weighted_sum(terms.data(), phase.taps, (count - 1) * filter.step + 1, sums.data());
        float* result = &out(row, lead);
        for (Index i = 0; i < count; ++i) result[i * phases] = sums[i * filter.step];
      }
    }
  });
}

/// Along any other axis, where they meet whole lines.
void filter_across_lines(const Plane& in, const Box& from, int axis, const Polyphase& filter,
                         const Box& to, Plane& out, const Job& job) {
  const Index apart = from.stride(axis) / from[0].size;
  for_each_band(out.rows(), job, [&](int top, int height) {
    std::vector<const float*> terms;
    for (Index row = top; row < top + height; ++row) {
      const auto [phase, first] = filter.source(to.position(row * to[0].size, axis));
      const Index base = row / apart / to[axis].size * from[axis].size * apart + row % apart;
      terms.clear();
      for (int k = 0; k < std::ssize(phase.taps); ++k) {
        terms.push_back(in.row(base + apart * from[axis].mirrored(first + k)).data());
      }
      simd::weighted_sum(terms.data(), phase.taps, out.cols(), out.row(row).data());
    }
  });
}

Plane filtered(const Plane& plane, const Box& box, int axis, const Polyphase& filter, Range range,
               const Job& job) {
  const Box to = box.with(axis, range);
  Plane result(to.lines(), to[0].size);
  if (axis == 0) {
    filter_lines(plane, box[0], filter, range, result, job);
  } else {
    filter_across_lines(plane, box, axis, filter, to, result, job);
  }
  return result;
}

Region resampled(const Region& region, const Box& part, const Polyphase& filter, const Job& job) {
  Region result{part, Planes(region.channels())};
  for (Index c = 0; c < region.channels(); ++c) {
    Box box = region.box;
    for (int turn = 0; turn < box.rank(); ++turn) {
      // Axis 0 is the dearest, so it goes when there are the fewest lines.
      const int axis = filter.step > 1 ? box.rank() - 1 - turn : turn;
      const Plane& from = turn == 0 ? region.planes[c] : result.planes[c];
      result.planes[c] = filtered(from, box, axis, filter, part[axis], job.at_start());
      box[axis] = part[axis];
    }
  }
  return result;
}

}  // namespace

std::vector<float> taps_for(int radius, const std::function<double(double)>& response) {
  const int points = 4 * radius;
  std::vector<float> taps(2 * radius + 1);
  for (int i = 0; i < points; ++i) {
    const double frequency = std::numbers::pi * (i + 0.5) / points;
    const double gain = response(frequency);
    for (int k = -radius; k <= radius; ++k) {
      taps[radius + k] += static_cast<float>(gain * std::cos(frequency * k));
    }
  }
  return normalised(taps);
}

Plane convolved(const Plane& plane, const Box& box, int axis, const std::vector<float>& taps,
                const Job& job) {
  const int radius = static_cast<int>(taps.size() / 2);
  return filtered(plane, box, axis, {1, {{-radius, taps}}}, box[axis], job);
}

Region halved(const Region& region, const Box& part, const Job& job) {
  return resampled(region, part, {2, {{-kHalvingReach, lanczos(-2.75, 0.5)}}}, job);
}

Region doubled(const Region& region, const Box& part, const Job& job) {
  return resampled(region, part, {1, {{-3, lanczos(-2.75, 1)}, {-2, lanczos(-2.25, 1)}}}, job);
}

}  // namespace atomsmith::arrays
