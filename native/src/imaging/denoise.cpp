#include "atomsmith/denoise.h"

#include "base/check.h"
#include "base/job.h"
#include "imaging/picture.h"

namespace atomsmith {
namespace {

void check(const DenoiseOptions& options) {
  if (options.sigma) require_at_least("sigma", *options.sigma, 0);
  require_between("strength", options.strength, 0, 100);
  if (options.peak) {
    require(std::isfinite(*options.peak) && *options.peak > 0, "peak",
            "must be finite and above 0, but is ", *options.peak);
  }
}

}  // namespace

template <Sample T>
Denoised<T> denoise(const ImageView<T>& image, const DenoiseOptions& options,
                    const Execution& execution) {
  check(options);
  const Job job(execution, "denoising");
  Denoised<T> result;
  const Picture picture(image, result.image);
  // TODO: the filter goes between reading and writing.
  picture.write(0, 0, picture.read(picture.whole(), picture.unit_range()), picture.unit_range());
  result.sigma = options.sigma.value_or(0);
  job.report(1);
  return result;
}

template Denoised<std::uint8_t> denoise(const ImageView<std::uint8_t>&, const DenoiseOptions&,
                                        const Execution&);
template Denoised<std::uint16_t> denoise(const ImageView<std::uint16_t>&, const DenoiseOptions&,
                                         const Execution&);
template Denoised<float> denoise(const ImageView<float>&, const DenoiseOptions&, const Execution&);
template Denoised<double> denoise(const ImageView<double>&, const DenoiseOptions&,
                                  const Execution&);

}  // namespace atomsmith
