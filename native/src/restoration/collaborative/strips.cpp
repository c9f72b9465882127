#include "restoration/collaborative/strips.h"

#include <algorithm>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "restoration/collaborative/strips.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace atomsmith::restoration::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

HWY_NOINLINE void unfold(const StripLayout& layout, const float* pixels, Index stride,
                         float* strips) {
  const hn::CappedTag<float, 8> d;
  const int lanes = hn::Lanes(d);
  const auto [width, cols, rows] = layout;
  for (int x = 0; x < layout.strips(); ++x) {
    float* to = strips + layout.offset(x, 0);
    const float* from = pixels + x;
    // What a row writes past its end, the next one overwrites.
    for (int y = 0; y < rows; ++y, to += width, from += stride) {
      for (int i = 0; i < width; i += lanes) hn::StoreU(hn::LoadU(d, from + i), d, to + i);
    }
  }
}

HWY_NOINLINE void fold(const StripLayout& layout, float* strips, float* pixels, Index stride) {
  const hn::CappedTag<float, 8> d;
  const int lanes = hn::Lanes(d);
  const auto [width, cols, rows] = layout;
  for (int x = 0; x < layout.strips(); ++x) {
    float* strip = strips + layout.offset(x, 0);
    for (int i = 0; i < width; i += lanes) {
      const auto inside = hn::FirstN(d, width - i);
      const float* from = strip + i;
      float* to = pixels + x + i;
      for (int y = 0; y < rows; ++y, from += width, to += stride) {
        const auto values = hn::IfThenElseZero(inside, hn::LoadU(d, from));
        hn::StoreU(hn::Add(hn::LoadU(d, to), values), d, to);
      }
    }
    std::fill_n(strip, layout.strip_size(), 0.0F);
  }
}

}  // namespace atomsmith::restoration::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace atomsmith::restoration {

HWY_EXPORT(unfold);
HWY_EXPORT(fold);

void unfold(const StripLayout& layout, const float* pixels, Index stride, float* strips) {
  HWY_DYNAMIC_DISPATCH(unfold)(layout, pixels, stride, strips);
}

void fold(const StripLayout& layout, float* strips, float* pixels, Index stride) {
  HWY_DYNAMIC_DISPATCH(fold)(layout, strips, pixels, stride);
}

}  // namespace atomsmith::restoration
#endif
