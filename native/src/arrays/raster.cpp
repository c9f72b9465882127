#include "arrays/raster.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <mutex>

#include "arrays/tiles.h"
#include "base/check.h"

namespace atomsmith::arrays {
namespace {

constexpr double kInfinity = std::numeric_limits<double>::infinity();

bool same(double a, double b) { return a == b || (std::isnan(a) && std::isnan(b)); }

}  // namespace

Raster::Raster(Layout layout, Missing missing, const Job& job)
    : layout_(std::move(layout)),
      missing_(std::move(missing)),
      window_(layout_.box),
      box_(layout_.box) {
  if (missing_.value && std::holds_alternative<const float*>(layout_.samples)) {
    missing_.value = to_sample<float>(*missing_.value);
  }
  for (int place = layout_.used.start; place < layout_.used.end(); ++place) {
    channels_.push_back({{place}});
  }
  survey(job);
}

Index Raster::start_of(Index line) const {
  return window_.line_in(layout_.box, line) * layout_.box[0].size + window_[0].start;
}

void Raster::load(Index first, int place, std::span<double> values) const {
  std::visit(
      [&, stride = layout_.stride](const auto* samples) {
        samples += first * stride + place;
        for (std::size_t i = 0; i < values.size(); ++i) values[i] = samples[i * stride];
      },
      layout_.samples);
  if (missing_.value) std::ranges::replace(values, *missing_.value, NAN);
  if (!missing_.elements) return;
  const std::uint8_t* marks = missing_.elements->data() + first;
  for (double& value : values) value = *marks++ == 0 ? value : NAN;
}

double Raster::at(Index element, const Channel& channel) const {
  const int width = box_[0].size;
  double value = 0;
  load(box_ == layout_.box ? element : start_of(element / width) + element % width,
       channel.places[0], {&value, 1});
  return value;
}

void Raster::merge_equal_channels() {
  std::vector<double> first(box_[0].size);
  std::vector<double> second(box_[0].size);
  const auto equal = [&](const Channel& a, const Channel& b) {
    for (Index line = 0; line < box_.lines(); ++line) {
      load(start_of(line), a.places[0], first);
      load(start_of(line), b.places[0], second);
      if (!std::ranges::equal(first, second, same)) return false;
    }
    return true;
  };
  std::vector<Channel> distinct;
  for (const Channel& channel : channels_) {
    const auto twin = std::ranges::find_if(distinct, [&](const Channel& earlier) {
      return earlier.lowest == channel.lowest && earlier.highest == channel.highest &&
             equal(earlier, channel);
    });
    if (twin == distinct.end()) {
      distinct.push_back(channel);
    } else {
      twin->places.insert(twin->places.end(), channel.places.begin(), channel.places.end());
    }
  }
  channels_ = std::move(distinct);
}

void Raster::survey(const Job& job) {
  std::mutex mutex;
  Index known = 0;
  for (Channel& channel : channels_) channel = {channel.places, kInfinity, -kInfinity};
  for_each_band(box_.lines(), job, [&](int top, int height) {
    std::vector<double> values(box_[0].size);
    for (Channel& channel : channels_) {
      double lowest = kInfinity;
      double highest = -kInfinity;
      Index gaps = 0;
      for (int line = top; line < top + height; ++line) {
        load(start_of(line), channel.places[0], values);
        for (const double value : values) {
          if (value >= lowest && value <= highest) [[likely]]
            continue;
          lowest = std::min(lowest, value);
          highest = std::max(highest, value);
          gaps += std::isnan(value) ? 1 : 0;
        }
      }
      const std::scoped_lock lock(mutex);
      channel.lowest = std::min(channel.lowest, lowest);
      channel.highest = std::max(channel.highest, highest);
      known += height * std::ssize(values) - gaps;
    }
  });
  known_share_ =
      static_cast<double>(known) / static_cast<double>(box_.count() * std::ssize(channels_));
  const bool infinite = std::isinf(lowest()) || std::isinf(highest());
  for (Index element = 0; infinite && element < box_.count(); ++element) {
    for (const Channel& channel : channels_) {
      require(!std::isinf(at(element, channel)), "image", "must not be infinite, but has ",
              at(element, channel), " at row ", static_cast<int>(element / box_[0].size),
              ", column ", box_.position(element, 0), ", channel ", channel.places[0]);
    }
  }
  require(std::isfinite(highest() - lowest()), "image", "must span a finite range, but runs from ",
          lowest(), " to ", highest());
  merge_equal_channels();
}

double Raster::lowest() const {
  return known_share_ == 0 ? 0 : std::ranges::min(channels_, {}, &Channel::lowest).lowest;
}

double Raster::highest() const {
  return known_share_ == 0 ? 0 : std::ranges::max(channels_, {}, &Channel::highest).highest;
}

Raster Raster::only(std::vector<Channel> channels) const {
  Raster raster = *this;
  raster.channels_ = std::move(channels);
  return raster;
}

Raster Raster::trimmed(const Flags& marked, const Job& job) const {
  if (marked.empty() && !has_gaps()) return *this;
  Raster raster = *this;
  const int width = box_[0].size;
  if (!marked.empty()) {
    Flags all = missing_.elements ? *missing_.elements : Flags(layout_.box.count());
    for (Index line = 0; line < box_.lines(); ++line) {
      const Index first = start_of(line);
      for (int x = 0; x < width; ++x) all[first + x] |= marked[line * width + x];
    }
    raster.missing_.elements = std::make_shared<const Flags>(std::move(all));
  }
  std::vector<int> first(box_.rank(), std::numeric_limits<int>::max());
  std::vector<int> last(box_.rank(), -1);
  std::vector<double> values(width);
  const auto is_known = [](double value) { return !std::isnan(value); };
  for (Index line = 0; line < box_.lines(); ++line) {
    for (const Channel& channel : channels_) {
      raster.load(start_of(line), channel.places[0], values);
      const auto left = std::ranges::find_if(values, is_known);
      if (left == values.end()) continue;
      const auto right = std::find_if(values.rbegin(), values.rend(), is_known).base() - 1;
      for (int axis = 0; axis < box_.rank(); ++axis) {
        first[axis] =
            std::min(first[axis], box_.position(line * width + (left - values.begin()), axis));
        last[axis] =
            std::max(last[axis], box_.position(line * width + (right - values.begin()), axis));
      }
    }
  }
  for (int axis = 0; axis < box_.rank() && last[axis] >= 0; ++axis) {
    raster.box_[axis].size = last[axis] + 1 - first[axis];
    raster.window_[axis] = {window_[axis].start + first[axis], raster.box_[axis].size};
  }
  raster.survey(job);
  return raster;
}

Region Raster::read(const Box& part, std::span<const Units> units) const {
  Region region = Region::blank(part, std::ssize(channels_));
  // What is loaded must hold the mirror image of whatever lies past an edge.
  const int beyond = std::max({-part[0].start, part[0].end() - box_[0].size, 0});
  const Range loaded = part.grown(2 * beyond).within(box_)[0];
  const Range inside = part.within(box_)[0];
  std::vector<double> values(loaded.size);
  for (Index line = 0; line < part.lines(); ++line) {
    const Index first = start_of(part.line_in(box_, line)) + loaded.start;
    for (Index c = 0; c < region.channels(); ++c) {
      load(first, channels_[c].places[0], values);
      const auto convert = [&, in = units[c], scale = 1 / units[c].step](int x) {
        return in.limited(static_cast<float>((values[x - loaded.start] - in.origin) * scale));
      };
      float* row = region.planes[c].row(line).data();
      int x = part[0].start;
      for (; x < std::min(0, part[0].end()); ++x) *row++ = convert(box_[0].mirrored(x));
      for (; x < inside.end(); ++x) *row++ = convert(x);
      for (; x < part[0].end(); ++x) *row++ = convert(box_[0].mirrored(x));
    }
  }
  return region;
}

Flux Raster::store(Index first, const Channel& channel, std::span<const double> values,
                   Target target) const {
  Flux flux;
  const auto store_in = [&, stride = layout_.stride]<class T>(T* samples) {
    for (const int place : channel.places) {
      T* to = samples + first * stride + place;
      for (std::size_t i = 0; i < values.size(); ++i) {
        if (std::isnan(values[i])) continue;
        const T sample = to_sample<T>(values[i]);
        // A known sample must not come back as no-data, so it stays as it was.
        if (missing_.value == sample) continue;
        to[i * stride] = sample;
        if (std::integral<T>) flux += {std::max(values[i], 0.0), 1.0 * sample, 1};
      }
    }
  };
  std::visit(store_in, target);
  return flux;
}

Flux Raster::subtract(const Region& amounts, const Box& part, std::span<const Units> units,
                      Target target, const Job& job) const {
  std::vector<Flux> of_lines(part.lines());
  for_each_band(part.lines(), job, [&](int top, int height) {
    std::vector<double> values(part[0].size);
    for (int line = top; line < top + height; ++line) {
      const Index first = start_of(part.line_in(box_, line)) + part[0].start;
      for (Index c = 0; c < amounts.channels(); ++c) {
        load(first, channels_[c].places[0], values);
        const float* amount = &amounts.planes[c](part.line_in(amounts.box, line),
                                                 part[0].start - amounts.box[0].start);
        const double step = units[c].step;
        const double low = channels_[c].lowest;
        const double high = channels_[c].highest;
        for (double& value : values) value = std::clamp(value - step * *amount++, low, high);
        of_lines[line] += store(first, channels_[c], values, target);
      }
    }
  });
  Flux flux;
  for (const Flux& some : of_lines) flux += some;
  return flux;
}

void Raster::assign(const Region& values, std::span<const Units> units, Target target) const {
  const Box& part = values.box;
  const double low = lowest();
  const double high = highest();
  std::vector<double> samples(part[0].size);
  for (Index line = 0; line < part.lines(); ++line) {
    for (Index c = 0; c < values.channels(); ++c) {
      const float* value = values.planes[c].row(line).data();
      for (double& sample : samples) {
        sample = std::clamp(*value++ * units[c].step + units[c].origin, low, high);
      }
      store(start_of(part.line_in(box_, line)) + part[0].start, channels_[c], samples, target);
    }
  }
}

}  // namespace atomsmith::arrays
