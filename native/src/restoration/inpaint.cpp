#include "atomsmith/inpaint.h"

#include "arrays/images.h"
#include "base/check.h"
#include "restoration/fitted/tables.h"
#include "restoration/inpainting/fill.h"

namespace atomsmith {
namespace restoration {
namespace {

/// The target starts as a copy of the samples.
void inpaint(const arrays::Layout& colours, const Holes& holes, const InpaintOptions& options,
             arrays::Target target, const Job& job) {
  const auto marked =
      std::make_shared<const arrays::Flags>(holes.data(), holes.data() + holes.size());
  const arrays::Raster raster(colours, {marked, options.no_data}, job.at_start());
  require(raster.known_share() > 0, "image", "has no known pixel outside the mask");
  const InpaintingSchedule schedule = fitted::inpainting_schedule();
  fill_holes(raster, holes, schedule, options.seed, target, job.part(0, 0.95));
  if (!arrays::has_alpha(colours)) return;
  const arrays::Raster alpha(arrays::alpha_of(colours), {marked}, job.part(0.95, 0.95));
  fill_holes(alpha, holes, schedule, options.seed, target, job.part(0.95, 1));
}

}  // namespace
}  // namespace restoration

template <Sample T>
Image<T> inpaint(const ImageView<T>& image, const ImageView<std::uint8_t>& mask,
                 const InpaintOptions& options, const Execution& execution) {
  const arrays::Layout colours = arrays::colours_of(image);
  arrays::check_shape("mask", mask.width, mask.height, mask.channels, mask.data.size());
  require(mask.width == image.width && mask.height == image.height, "mask",
          "must have the image's size, ", image.width, "×", image.height, ", but is ", mask.width,
          "×", mask.height);
  const restoration::Holes holes = restoration::holes_in(mask);
  require(holes.minCoeff() == 0, "mask",
          "must leave some pixel known, as zero, but marks them all as missing");
  const Job job(execution, "inpainting");
  Image<T> result = arrays::copy_of<T>(image, job);
  restoration::inpaint(colours, holes, options, result.data.data(), job);
  job.report(1);
  return result;
}

using MaskView = ImageView<std::uint8_t>;
template Image<std::uint8_t> inpaint(const ImageView<std::uint8_t>&, const MaskView&,
                                     const InpaintOptions&, const Execution&);
template Image<std::uint16_t> inpaint(const ImageView<std::uint16_t>&, const MaskView&,
                                      const InpaintOptions&, const Execution&);
template Image<float> inpaint(const ImageView<float>&, const MaskView&, const InpaintOptions&,
                              const Execution&);
template Image<double> inpaint(const ImageView<double>&, const MaskView&, const InpaintOptions&,
                               const Execution&);

}  // namespace atomsmith
