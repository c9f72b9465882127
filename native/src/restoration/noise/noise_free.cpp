#include "restoration/noise/noise_free.h"

#include <algorithm>
#include <cmath>
#include <deque>

#include "base/random.h"

namespace atomsmith::restoration {
namespace {

using arrays::Box;
using arrays::Flags;
using arrays::Raster;

/// The length of a seed. Chance makes no such run in noise, nor does a JPEG's block.
constexpr int kRun = 64;

/// The side of a block that is too solid to be print.
constexpr int kBlock = 16;

/// Tells whether samples lie on a straight line, to within what a drawn picture strays from one.
class Smoothness {
 public:
  Smoothness(const Raster& raster, std::span<const Tones> tones) : raster_(raster), tones_(tones) {}

  /// For the elements at `middle` and `step` to either side. A gradient may bend in proportion to
  /// its slope, which is taken along that step and along `sideways`.
  [[nodiscard]] bool is_straight_in(std::size_t c, Index middle, Index step,
                                    Index sideways = 0) const {
    const arrays::Channel& channel = raster_.channels()[c];
    const double a = raster_.at(middle - step, channel);
    const double b = raster_.at(middle, channel);
    const double z = raster_.at(middle + step, channel);
    // Where there are few levels, a step of one is noise and not rounding.
    const double coarsest = (channel.highest - channel.lowest) / 32;
    const bool whole = a == std::floor(a) && b == std::floor(b) && coarsest >= 1;
    const double grain = std::max(tones_[c].grain, whole ? 1.0 : 0.0);
    const double rounding = grain <= coarsest ? 1.01 * grain : 0;
    const double aside = sideways == 0 ? b : raster_.at(middle + sideways, channel);
    const double slope = std::abs(z - a) / 2 + std::abs(aside - b);
    return std::abs((a - b) + (z - b)) <= rounding + 0.05 * slope;
  }

  [[nodiscard]] bool is_straight(Index middle, Index step, Index sideways = 0) const {
    for (std::size_t c = 0; c < tones_.size(); ++c) {
      if (!is_straight_in(c, middle, step, sideways)) return false;
    }
    return true;
  }

  [[nodiscard]] bool are_equal(Index first, Index second) const {
    return std::ranges::all_of(raster_.channels(), [&](const arrays::Channel& channel) {
      return raster_.at(first, channel) == raster_.at(second, channel);
    });
  }

  /// The dark between single photons is as noisy as they are.
  [[nodiscard]] bool awaits_photons(Index element) const {
    bool sparse = false;
    for (std::size_t c = 0; c < tones_.size(); ++c) {
      const arrays::Channel& channel = raster_.channels()[c];
      if (raster_.at(element, channel) != channel.lowest) return false;
      sparse |= tones_[c].sparse;
    }
    return sparse;
  }

 private:
  const Raster& raster_;
  std::span<const Tones> tones_;
};

enum State : std::uint8_t { kNoisy, kNoiseFree, kUndecided };

class Segmentation {
 public:
  Segmentation(const Raster& raster, std::span<const Tones> tones, const Job& job)
      : box_(raster.box()), smoothness_(raster, tones), job_(job) {}

  Flags run() {
    for (int axis = 0; axis < box_.rank(); ++axis) flood_from_runs(axis);
    if (states_.empty()) return {};
    for (const Box& block : box_.split(kBlock + kBlock / 4)) flood_if_solid(block);
    return std::move(states_);
  }

 private:
  /// Looks at overlapping runs along an axis, on every other line.
  void flood_from_runs(int axis) {
    const int length = std::min(kRun, box_[axis].size);
    if (length < kRun / 2 || box_.shortest_side() < 3) return;
    Box starts = box_;
    for (int other = 0; other < box_.rank(); ++other) {
      const int size = box_[other].size;
      starts[other].size = other == axis ? (size - length) / (kRun / 2) + 1 : (size - 1) / 2;
    }
    for (Index i = 0; i < starts.count(); ++i) {
      Index first = 0;
      for (int other = 0; other < box_.rank(); ++other) {
        const int place = starts.position(i, other);
        first += box_.stride(other) * (other == axis ? place * (kRun / 2) : 2 * place + 1);
      }
      const bool taken = !states_.empty() && states_[first] == kNoiseFree;
      if (!taken && is_seed(first, axis, length)) flood_from(first, axis, length);
      if (i % 4096 == 0) job_.report(0);
    }
  }

  [[nodiscard]] bool is_seed(Index first, int axis, int length) const {
    const Index step = box_.stride(axis);
    // Weak noise, or noise that was enlarged, is straight over short distances only.
    for (const int apart : {1, length / 8, length / 3}) {
      for (int i = apart; i + apart < length; ++i) {
        if (!smoothness_.is_straight(first + i * step, apart * step)) return false;
      }
    }
    for (int other = 0; other < box_.rank(); ++other) {
      for (int i = 0; i < length && other != axis; ++i) {
        const Index along = i == 0 ? step : -step;
        if (!smoothness_.is_straight(first + i * step, box_.stride(other), along)) return false;
      }
    }
    return !smoothness_.awaits_photons(first);
  }

  void flood_from(Index first, int axis, int length) {
    states_.resize(box_.count(), kUndecided);
    bool level = true;
    for (int i = 0; i < length; ++i) {
      const Index element = first + i * box_.stride(axis);
      level = level && smoothness_.are_equal(first, element);
      take(element, kNoiseFree);
      // The flood needs two elements in a row to go on from, and these were part of the test.
      for (int other = 0; other < box_.rank(); ++other) {
        if (other != axis) take(element - box_.stride(other), kNoiseFree);
      }
    }
    flood(kNoiseFree, [&](Index from, Index to, bool has_behind) {
      if (smoothness_.are_equal(from, to)) return true;
      return !level && has_behind && states_[2 * from - to] == kNoiseFree &&
             smoothness_.is_straight(from, to - from);
    });
  }

  void flood_if_solid(const Box& block) {
    const auto start_of = [&](Index line) {
      return block.line_in(box_, line) * box_[0].size + block[0].start;
    };
    for (Index line = 0; line < block.lines(); ++line) {
      const std::span states(&states_[start_of(line)], block[0].size);
      if (std::ranges::count(states, kUndecided) < block[0].size) return;
    }
    take(start_of(0), kNoisy);
    flood(kNoisy, [](Index, Index, bool) { return true; });
  }

  void take(Index element, State state) {
    states_[element] = state;
    front_.push_back(element);
  }

  /// Spreads a state to each undecided neighbour for which `passes(from, to, has_behind)`.
  void flood(State state, const auto& passes) {
    for (Index steps = 1; !front_.empty(); front_.pop_front(), ++steps) {
      const Index from = front_.front();
      for (int axis = 0; axis < box_.rank(); ++axis) {
        const int position = box_.position(from, axis);
        const bool before = position > 0;
        const bool after = position + 1 < box_[axis].size;
        const Index step = box_.stride(axis);
        if (before && states_[from - step] == kUndecided && passes(from, from - step, after)) {
          take(from - step, state);
        }
        if (after && states_[from + step] == kUndecided && passes(from, from + step, before)) {
          take(from + step, state);
        }
      }
      if (steps % 65536 == 0) job_.report(0);
    }
  }

  const Box& box_;
  Smoothness smoothness_;
  const Job& job_;
  Flags states_;
  std::deque<Index> front_;
};

}  // namespace

Flags noise_free_elements(const Raster& raster, std::span<const Tones> tones, const Job& job) {
  return Segmentation(raster, tones, job).run();
}

std::vector<arrays::Channel> noisy_channels(const Raster& raster, std::span<const Tones> tones) {
  const Index count = raster.box().count();
  if (tones.size() < 2 || count < 3) return raster.channels();
  const Smoothness smoothness(raster, tones);
  std::vector<int> rough(tones.size());
  Random random(0);
  int known = 0;
  for (int draw = 0; draw < 512; ++draw) {
    const Index middle = 1 + random.below(count - 2);
    if (!smoothness.are_equal(middle, middle)) continue;
    ++known;
    for (std::size_t c = 0; c < tones.size(); ++c) {
      rough[c] += smoothness.is_straight_in(c, middle, 1) ? 0 : 1;
    }
  }
  const bool any_noisy = std::ranges::max(rough) > known * 3 / 4;
  std::vector<arrays::Channel> channels;
  for (std::size_t c = 0; c < tones.size(); ++c) {
    const bool noise_free = any_noisy && rough[c] < known / 10 && !tones[c].sparse;
    if (!noise_free) channels.push_back(raster.channels()[c]);
  }
  return channels;
}

}  // namespace atomsmith::restoration
