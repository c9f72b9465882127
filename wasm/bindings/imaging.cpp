#include "atomsmith/denoise.h"
#include "atomsmith/denoising_experiment.h"
#include "atomsmith/inpaint.h"
#include "call.h"
#include "imaging_options.h"

namespace atomsmith::js {
namespace {

/// Calls `function` with a view of the `image` argument, in its own sample type.
val with_image(const Call& call, auto&& function) {
  return std::visit([&](const auto& image) { return function(image.view()); },
                    call["image"].any_image());
}

val denoise_image(Call& call) {
  const auto options = call.options<DenoiseCallOptions>();
  const auto answer = [](const auto& denoised) {
    val result = val::object();
    result.set("image", to_js(denoised.image));
    result.set("sigma", denoised.sigma);
    result.set("dictionary", to_js(denoised.dictionary));
    return result;
  };
  return with_image(call, [&](const auto& image) {
    return options.float_output ? answer(denoise_to_float(image, options, call.execution()))
                                : answer(denoise(image, options, call.execution()));
  });
}

val inpaint_image(Call& call) {
  const auto options = call.options<InpaintOptions>();
  return with_image(call, [&](const auto& image) {
    const Image<std::uint8_t> mask = call["mask"].image<std::uint8_t>();
    return to_js(inpaint(image, mask.view(), options, call.execution()));
  });
}

val make_grey(Call& call) {
  call.read_options();
  return with_image(call, [](const auto& image) { return to_js(to_grey(image)); });
}

val make_noisy(Call& call) {
  const auto options = call.options<NoiseOptions>();
  return with_image(call, [&](const auto& image) { return to_js(add_noise(image, options)); });
}

val make_noisy_clamped(Call& call) {
  const auto options = call.options<NoiseOptions>();
  return with_image(call,
                    [&](const auto& image) { return to_js(add_noise_clamped(image, options)); });
}

val measure_psnr(Call& call) {
  const auto options = call.options<PsnrOptions>();
  return with_image(call, [&](const auto& image) {
    return std::visit([&](const auto& clean) { return val(psnr(image, clean.view(), options)); },
                      call["clean"].any_image());
  });
}

val watch_paper_denoising(Call& call) {
  const auto options = call.options<PaperRunOptions>();
  const Image<float> noisy = call["noisy"].image<float>();
  const bool scored = !call["clean"].absent();
  const Image<float> clean = scored ? call["clean"].image<float>() : Image<float>();
  const PaperRun run =
      run_paper_denoising(noisy.view(), scored ? std::optional(clean.view()) : std::nullopt,
                          options, call.execution(), call.watcher<PaperSnapshot>());
  val result = to_js(run);
  result.set("image", to_js(run.image));
  return result;
}

val explain_spot(Call& call) {
  const auto options = call.options<PatchOptions>();
  const Image<float> noisy = call["noisy"].image<float>();
  return to_js(explain_patch(noisy.view(), call["dictionary"].matrix<float>(), options));
}

}  // namespace

EMSCRIPTEN_BINDINGS(imaging) {
  expose<denoise_image>("denoise");
  expose<inpaint_image>("inpaint");
  expose<make_grey>("toGrey");
  expose<make_noisy>("addNoise");
  expose<make_noisy_clamped>("addNoiseClamped");
  expose<measure_psnr>("psnr");
  expose<watch_paper_denoising>("runPaperDenoising");
  expose<explain_spot>("explainPatch");
}

}  // namespace atomsmith::js
