#include "imaging/picture.h"

#include <algorithm>
#include <cmath>
#include <limits>

#include "base/check.h"
#include "base/random.h"

namespace atomsmith {

void check_shape(std::string_view argument, int width, int height, int channels,
                 std::size_t samples) {
  require(width > 0 && height > 0, argument, "must have at least one pixel, but is ", width, "×",
          height);
  const std::int64_t pixels = std::int64_t{width} * height;
  require(pixels <= kMaxPixels, argument, "must have at most ", static_cast<double>(kMaxPixels),
          " pixels, but is ", width, "×", height);
  require(channels >= 1 && channels <= 4, argument, "must have 1 to 4 channels, but has ",
          channels);
  require(pixels * channels == static_cast<std::int64_t>(samples), argument, "must have ",
          static_cast<double>(pixels * channels), " values for ", width, "×", height, " pixels of ",
          channels, channels == 1 ? " channel" : " channels", ", but has ",
          static_cast<double>(samples));
}

template <Sample T>
Picture::Picture(const ImageView<T>& image, Image<T>& result, std::span<const std::uint8_t> missing,
                 const Job& job)
    : missing_(missing),
      width_(image.width),
      height_(image.height),
      channels_(image.channels),
      colours_(image.channels < 3 ? 1 : 3),
      white_(std::integral<T> ? std::numeric_limits<T>::max() : 1) {
  check_shape("image", width_, height_, channels_, image.data.size());
  result = {{}, width_, height_, channels_};
  samples_ = Samples<T>{image.data.data(), nullptr};
  // A vector can only be filled by one thread.
  examine(job, [&](int worker) {
    result.data.reserve(image.data.size());
    for (auto rest = image.data; !rest.empty();) {
      const auto some = rest.first(std::min<std::size_t>(rest.size(), 1 << 20));
      result.data.insert(result.data.end(), some.begin(), some.end());
      rest = rest.subspan(some.size());
      if (worker == 0) job.report(0);
    }
  });
  samples_ = Samples<T>{image.data.data(), result.data.data()};
}

std::optional<Picture> Picture::alpha(const Job& job) const {
  if (channels_ % 2 != 0) return std::nullopt;
  Picture alpha = *this;
  alpha.colours_ = alpha.planes_ = 1;
  alpha.first_channel_ = colours_;
  std::visit(
      [&](auto& samples) { samples = {samples.source + colours_, samples.result + colours_}; },
      alpha.samples_);
  alpha.examine(job, [](int /*worker*/) {});
  return alpha;
}

void Picture::examine(const Job& job, const std::function<void(int)>& meanwhile) {
  constexpr Index kChunk = 1 << 16;
  const Index pixels = Index{width_} * height_;
  std::vector<Survey> surveys((pixels + kChunk - 1) / kChunk);
  job.for_each(std::ssize(surveys) + 1, [&](Index task, int worker) {
    const auto look = [&](const auto& samples) {
      return survey(samples.source, (task - 1) * kChunk, std::min(task * kChunk, pixels));
    };
    if (task == 0) {
      meanwhile(worker);
    } else {
      surveys[task - 1] = std::visit(look, samples_);
    }
  });
  Survey all;
  for (const auto& [lowest, highest, coloured, bad] : surveys) {
    if (bad) {
      const auto [sample, value] = *bad;
      const auto pixel = static_cast<int>(sample / channels_);
      refuse("image", text("must be finite, but has ", value, " at row ", pixel / width_,
                           ", column ", pixel % width_, ", channel ",
                           first_channel_ + static_cast<int>(sample % channels_)));
    }
    all.lowest = std::min(all.lowest, lowest);
    all.highest = std::max(all.highest, highest);
    if (coloured) planes_ = colours_;
  }
  lowest_ = all.lowest;
  highest_ = all.highest;
  require(std::isfinite(highest_ - lowest_), "image", "must span a finite range, but runs from ",
          lowest_, " to ", highest_);
}

template <Sample T>
Picture::Survey Picture::survey(const T* samples, Index first, Index last) const {
  Survey found;
  for (Index pixel = first; pixel < last; ++pixel) {
    if (is_missing(pixel)) continue;
    const T* colour = samples + pixel * channels_;
    for (int c = 0; c < colours_; ++c) {
      const double value = colour[c];
      // Most samples are within the range so far, and so finite.
      if (!(value >= found.lowest && value <= found.highest)) [[unlikely]] {
        if (!std::isfinite(value)) return {.bad = std::pair(pixel * channels_ + c, value)};
        found.lowest = std::min(found.lowest, value);
        found.highest = std::max(found.highest, value);
      }
      found.coloured |= colour[c] != colour[0];
    }
  }
  return found;
}

Units Picture::unit_range() const {
  return {std::clamp(0.0, lowest_, highest_),
          std::max(highest_ - lowest_, std::numeric_limits<double>::min())};
}

Planes Picture::read(Rect part, Units units) const {
  Planes planes(planes_);
  for (Plane& plane : planes) plane.resize(part.height, part.width);
  // The columns of the part that lie inside the image, which need no mirroring.
  const int first = std::clamp(-part.x, 0, part.width);
  const int end = std::clamp(width_ - part.x, first, part.width);
  const auto read_from = [&, scale = 1 / units.step](const auto& samples) {
    for (int y = 0; y < part.height; ++y) {
      const Index row = Index{mirrored(part.y + y, height_)} * width_;
      for (int c = 0; c < planes_; ++c) {
        const auto value_at = [&](Index pixel) {
          return static_cast<float>((samples.source[pixel * channels_ + c] - units.origin) * scale);
        };
        auto values = planes[c].row(y);
        for (int x = 0; x < first; ++x) values(x) = value_at(row + mirrored(part.x + x, width_));
        for (int x = first; x < end; ++x) values(x) = value_at(row + part.x + x);
        for (int x = end; x < part.width; ++x)
          values(x) = value_at(row + mirrored(part.x + x, width_));
        values = values.max(-units.reach).min(units.reach);
        for (int x = 0; !missing_.empty() && x < part.width; ++x) {
          const bool inside = x >= first && x < end;
          if (is_missing(row + (inside ? part.x + x : mirrored(part.x + x, width_)))) values(x) = 0;
        }
      }
    }
  };
  std::visit(read_from, samples_);
  return planes;
}

void Picture::fill(int x, int y, const Planes& planes, Units units) const {
  const auto fill_in = [&]<Sample T>(const Samples<T>& samples) {
    for (Index row = 0; row < planes[0].rows(); ++row) {
      for (int c = 0; c < colours_; ++c) {
        const Plane& plane = planes[c % planes_];
        for (Index column = 0; column < plane.cols(); ++column) {
          const Index pixel = (y + row) * width_ + x + column;
          if (!is_missing(pixel)) continue;
          samples.result[pixel * channels_ + c] = to_sample<T>(
              std::clamp(plane(row, column) * units.step + units.origin, lowest_, highest_));
        }
      }
    }
  };
  std::visit(fill_in, samples_);
}

void Picture::subtract(int x, int y, const Planes& planes, double scale) const {
  const auto subtract_from = [&]<Sample T>(const Samples<T>& samples) {
    const Index channels = channels_;
    for (Index row = 0; row < planes[0].rows(); ++row) {
      for (int c = 0; c < colours_; ++c) {
        const float* amounts = planes[c % planes_].row(row).data();
        const Index first = ((y + row) * width_ + x) * channels + c;
        const T* from = samples.source + first;
        T* to = samples.result + first;
        for (Index i = 0, count = planes[0].cols(); i < count; ++i) {
          to[i * channels] = to_sample<T>(from[i * channels] - scale * amounts[i]);
        }
      }
    }
  };
  std::visit(subtract_from, samples_);
}

std::vector<double> Picture::sorted_samples(int count) const {
  const Index all = Index{width_} * height_ * planes_;
  std::vector<double> values(std::min<Index>(count, all));
  Random random(0);
  for (Index i = 0; i < std::ssize(values); ++i) {
    const Index sample = all > count ? random.below(all) : i;
    const Index at = sample / planes_ * channels_ + sample % planes_;
    values[i] =
        std::visit([&](const auto& samples) -> double { return samples.source[at]; }, samples_);
  }
  std::ranges::sort(values);
  return values;
}

using Missing = std::span<const std::uint8_t>;
template Picture::Picture(const ImageView<std::uint8_t>&, Image<std::uint8_t>&, Missing,
                          const Job&);
template Picture::Picture(const ImageView<std::uint16_t>&, Image<std::uint16_t>&, Missing,
                          const Job&);
template Picture::Picture(const ImageView<float>&, Image<float>&, Missing, const Job&);
template Picture::Picture(const ImageView<double>&, Image<double>&, Missing, const Job&);

}  // namespace atomsmith
