#pragma once

#include <cstdint>

#include "atomsmith/execution.h"
#include "atomsmith/image.h"

namespace atomsmith {

struct InpaintOptions {
  std::uint32_t seed = 0;

  void describe(auto&& field) { field("seed", seed, "Fixes every random choice."); }
};

/// Fills the pixels that are non-zero in the mask, and leaves the others as they are.
template <Sample T>
Image<T> inpaint(const ImageView<T>& image, const ImageView<std::uint8_t>& mask,
                 const InpaintOptions& options = {}, const Execution& execution = {});

}  // namespace atomsmith
