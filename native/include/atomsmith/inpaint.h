#pragma once

#include <cstdint>
#include <optional>

#include "atomsmith/execution.h"
#include "atomsmith/image.h"

namespace atomsmith {

struct InpaintOptions {
  std::uint32_t seed = 0;
  std::optional<double> no_data;

  void describe(auto&& field) {
    field("seed", seed, "Fixes every random choice.");
    field("noData", no_data,
          "A value that marks missing samples, as NaN does. Outside the mask they stay.");
  }
};

/// Fills the pixels that are non-zero in the mask, and leaves the others as they are. What the
/// missing pixels hold, in alpha too, never affects the result, and may be NaN. NaN outside
/// the mask stays, and has no effect on what is filled.
///
/// The mask has the picture's size. If it has an alpha channel that varies, that channel is the
/// mask, as for strokes on a clear layer. Otherwise any non-zero colour marks a pixel.
template <Sample T>
Image<T> inpaint(const ImageView<T>& image, const ImageView<std::uint8_t>& mask,
                 const InpaintOptions& options = {}, const Execution& execution = {});

}  // namespace atomsmith
