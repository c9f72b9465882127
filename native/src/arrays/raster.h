#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "arrays/region.h"
#include "arrays/samples.h"
#include "atomsmith/rounding.h"
#include "base/job.h"

namespace atomsmith::arrays {

/// A byte for each element of an array, which is not 0 where the element is marked.
using Flags = std::vector<std::uint8_t>;

/// Where the samples are: `stride` of them for each element of the box, of which `used` count.
struct Layout {
  Source samples;
  Box box;
  int stride = 1;
  Range used{0, 1};
};

/// What is missing besides NaN, and so may hold anything.
struct Missing {
  std::shared_ptr<const Flags> elements;
  std::optional<double> value;
};

/// One channel, or several whose samples are equal, as those of a grey picture in RGB are.
struct Channel {
  std::vector<int> places;  ///< Among an element's samples.
  double lowest;            ///< Of the known samples. Above `highest` if there are none.
  double highest;
};

/// A caller's array of any sample type, read as float regions a part at a time.
class Raster {
 public:
  /// Throws InvalidArgument for `image` if a sample that is not missing is infinite. The samples
  /// must outlive the raster.
  Raster(Layout layout, Missing missing, const Job& job);

  /// It starts at 0 on every axis.
  [[nodiscard]] const Box& box() const { return box_; }
  [[nodiscard]] const std::vector<Channel>& channels() const { return channels_; }
  [[nodiscard]] double known_share() const { return known_share_; }
  [[nodiscard]] bool has_gaps() const { return known_share_ < 1; }

  /// The extremes of all channels. Both are 0 if nothing is known.
  [[nodiscard]] double lowest() const;
  [[nodiscard]] double highest() const;

  /// The same with only some of its channels.
  [[nodiscard]] Raster only(std::vector<Channel> channels) const;

  /// The smallest part that holds all known samples, after the marked elements have gone too.
  /// `marked` may be empty.
  [[nodiscard]] Raster trimmed(const Flags& marked, const Job& job) const;

  /// The sample of a channel at an element of the box, or NaN.
  [[nodiscard]] double at(Index element, const Channel& channel) const;

  /// A part of it, mirrored where that reaches past an edge. `units` has an entry for each channel.
  [[nodiscard]] Region read(const Box& part, std::span<const Units> units) const;

  /// Stores sample − step·amount in a target of the same layout, for the known samples of a part
  /// of the region, limited to each channel's extremes. That keeps the digits of a sample that a
  /// float cannot hold. Returns their flux if the target holds integers.
  Flux subtract(const Region& amounts, const Box& part, std::span<const Units> units, Target target,
                const Job& job) const;

  /// Stores the values that are not NaN, limited to the extremes of the known samples. Threads may
  /// store disjoint parts at once.
  void assign(const Region& values, std::span<const Units> units, Target target) const;

 private:
  void survey(const Job& job);
  void merge_equal_channels();

  /// The element of the layout at which a line of the box starts.
  [[nodiscard]] Index start_of(Index line) const;

  /// Consecutive elements of the layout.
  void load(Index first, int place, std::span<double> values) const;
  Flux store(Index first, const Channel& channel, std::span<const double> values,
             Target target) const;

  Layout layout_;
  Missing missing_;
  Box window_;  ///< Where `box_` lies in the layout.
  Box box_;
  std::vector<Channel> channels_;
  double known_share_ = 1;
};

}  // namespace atomsmith::arrays
