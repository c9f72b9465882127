#pragma once

#include <algorithm>
#include <cstdint>
#include <limits>
#include <optional>
#include <span>
#include <string_view>
#include <variant>

#include "atomsmith/image.h"
#include "base/job.h"
#include "imaging/planes.h"

namespace atomsmith {

/// Throws InvalidArgument unless the shape is within the limits and has `samples` values.
void check_shape(std::string_view argument, int width, int height, int channels,
                 std::size_t samples);

/// Rounded and clamped to the type.
template <Sample T>
T to_sample(double value) {
  using Limits = std::numeric_limits<T>;
  const double rounding = Limits::is_integer ? 0.5 : 0;
  return static_cast<T>(std::clamp<double>(value + rounding, Limits::lowest(), Limits::max()));
}

/// A plane holds (sample − origin) / step, so that floats serve at any scale and offset.
struct Units {
  double origin = 0;
  double step = 1;
  float reach = std::numeric_limits<float>::max();  ///< Values are read as at most this far from 0.
};

/// A caller's image of any sample type, read as float planes a part at a time, and its result,
/// written the same way. Alpha is no plane, and a colour image with equal channels has one.
class Picture {
 public:
  /// Checks the image, and makes `result` a copy of it. Both must outlive the picture. `missing`
  /// is empty or has an entry for each pixel: a non-zero one may hold anything, and reads as 0.
  /// Some pixel must be known.
  template <Sample T>
  Picture(const ImageView<T>& image, Image<T>& result, std::span<const std::uint8_t> missing = {},
          const Job& job = {});

  /// The alpha channel, if there is one, as a grey picture with the same result.
  [[nodiscard]] std::optional<Picture> alpha(const Job& job) const;

  [[nodiscard]] int width() const { return width_; }
  [[nodiscard]] int height() const { return height_; }
  [[nodiscard]] int planes() const { return planes_; }
  [[nodiscard]] Rect whole() const { return {0, 0, width_, height_}; }

  /// The extremes of the samples, alpha and missing pixels aside.
  [[nodiscard]] double lowest() const { return lowest_; }
  [[nodiscard]] double highest() const { return highest_; }

  /// The largest value of an integer type, at which its samples were clipped; 1 for real types.
  [[nodiscard]] double white() const { return white_; }

  /// Units in which the samples span 1. Zero stays where it is if they reach across it, so that an
  /// extreme sample costs the others no digits.
  [[nodiscard]] Units unit_range() const;

  /// A part of the image, mirrored where it reaches past an edge.
  [[nodiscard]] Planes read(Rect part, Units units) const;

  /// Stores the missing pixels of planes with their corner at (x, y) in the result. None is darker
  /// or brighter than all that is known. Threads may write disjoint parts at once.
  void fill(int x, int y, const Planes& planes, Units units) const;

  /// Likewise for all pixels, but stores the image less `scale` times the planes. That keeps the
  /// digits of a sample that a float cannot hold.
  void subtract(int x, int y, const Planes& planes, double scale) const;

  /// Up to `count` samples from all over the image, in rising order.
  [[nodiscard]] std::vector<double> sorted_samples(int count) const;

 private:
  template <Sample T>
  struct Samples {
    const T* source;
    T* result;
  };

  /// What a run of pixels holds.
  struct Survey {
    double lowest = std::numeric_limits<double>::infinity();
    double highest = -std::numeric_limits<double>::infinity();
    bool coloured = false;
    std::optional<std::pair<Index, double>> bad;  ///< The first sample that is not finite.
  };

  template <Sample T>
  Survey survey(const T* samples, Index first, Index last) const;

  /// Finds the range and the planes, and refuses what is not finite. One thread runs `meanwhile`.
  void examine(const Job& job, const std::function<void(int worker)>& meanwhile);

  [[nodiscard]] bool is_missing(Index pixel) const {
    return !missing_.empty() && missing_[pixel] != 0;
  }

  std::variant<Samples<std::uint8_t>, Samples<std::uint16_t>, Samples<float>, Samples<double>>
      samples_;
  std::span<const std::uint8_t> missing_;
  int width_;
  int height_;
  int channels_;
  int colours_;
  int first_channel_ = 0;
  int planes_ = 1;
  double lowest_ = 0;
  double highest_ = 0;
  double white_;
};

}  // namespace atomsmith
