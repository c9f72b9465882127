#include <algorithm>
#include <cmath>
#include <numeric>

#include "arrays/images.h"
#include "atomsmith/denoising_experiment.h"
#include "base/check.h"
#include "base/stopwatch.h"
#include "restoration/paper/paper.h"
#include "restoration/patches.h"

namespace atomsmith {
namespace {

using namespace restoration;

arrays::Raster grey_picture(const ImageView<float>& noisy) {
  require(noisy.channels == 1, "image", "must be grey, with one channel, but has ", noisy.channels);
  arrays::Raster picture(arrays::colours_of(noisy), {}, Job());
  require(!picture.has_gaps(), "image", "must be finite, but has NaN");
  return picture;
}

/// How well the dictionary codes the training patches, in the paper's units.
PaperSnapshot measure(const Matrix<float>& patches, const Matrix<float>& dictionary, double sigma,
                      const Job& job) {
  const Codes<float> codes =
      encode(patches, dictionary, paper::coding(sigma, patches.rows()), job.execution());
  const double error = (patches - reconstruct(codes, dictionary)).cast<double>().norm();
  return {.error = error / std::sqrt(patches.size()),
          .sparsity = static_cast<double>(codes.values.size()) / static_cast<double>(codes.count()),
          .dictionary = dictionary};
}

}  // namespace

PaperRun run_paper_denoising(const ImageView<float>& noisy,
                             const std::optional<ImageView<float>>& clean,
                             const PaperRunOptions& options, const Execution& execution,
                             const std::function<void(const PaperSnapshot&)>& on_snapshot) {
  const arrays::Raster picture = grey_picture(noisy);
  require_at_least("sigma", options.sigma, 0);
  require(std::isfinite(options.peak) && options.peak > 0, "peak",
          "must be finite and above 0, but is ", options.peak);
  const Job job(execution, "denoising");
  PaperRun run;
  run.image = arrays::copy_of<float>(noisy, job);
  const arrays::Target target = run.image.data.data();
  const auto score = [&]() -> std::optional<double> {
    if (!clean) return {};
    return psnr(run.image.view(), *clean, {.peak = options.peak});
  };
  score();  // Refuses a wrong clean picture before any work.
  paper::check_peak(picture, options.peak);

  const Stopwatch whole;
  const paper::Settings settings{options.sigma, options.peak, options.algorithm, options.literal,
                                 options.seed};
  const Matrix<float> patches = paper::training_patches(picture, settings);
  const double learning_share = options.algorithm == "dct" ? 0 : 0.8;
  const Job learning = job.part(0, learning_share, "learning");
  double watching = 0;
  const auto watch = [&](const Matrix<float>& dictionary, double epoch, double fraction) {
    if (!on_snapshot) return;
    const double seconds = whole.seconds() - watching;
    const Job paused = learning.at(fraction);
    PaperSnapshot snapshot = measure(patches, dictionary, settings.sigma_in_levels(), paused);
    snapshot.epoch = epoch;
    snapshot.fraction = fraction;
    snapshot.seconds = seconds;
    snapshot.error *= settings.level();
    if (clean) paper::denoise_with(picture, dictionary, settings, target, paused);
    snapshot.psnr = score();
    on_snapshot(snapshot);
    watching = whole.seconds() - seconds;
  };
  run.dictionary = paper::learn_dictionary(patches, settings, learning, watch);
  paper::denoise_with(picture, run.dictionary, settings, target, job.part(learning_share, 1));
  run.seconds = whole.seconds() - watching;
  run.psnr = score();
  return run;
}

PatchExplanation explain_patch(const ImageView<float>& noisy, const MatrixRef<float>& dictionary,
                               const PatchOptions& options) {
  const arrays::Raster picture = grey_picture(noisy);
  require_between("x", options.x, 0, noisy.width - 1);
  require_between("y", options.y, 0, noisy.height - 1);
  require_at_least("sigma", options.sigma, 0);
  const int size = patch_size(dictionary);
  const int left = std::max(0, std::min(options.x - size / 2, noisy.width - size));
  const int top = std::max(0, std::min(options.y - size / 2, noisy.height - size));
  const Planes pixels =
      picture.read({{left, size}, {top, size}}, std::array{arrays::Units{}}).planes;
  const Matrix<float> patch = cut_patches(pixels, size, std::array{Corner{}});
  const Codes<float> code =
      encode(patch, dictionary, paper::coding(options.sigma, dictionary.rows()));

  std::vector<Index> order(code.values.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, std::greater{}, [&](Index i) {
    return std::abs(code.values[i]) * dictionary.col(code.indices[i]).norm();
  });
  PatchExplanation explanation{.left = left,
                               .top = top,
                               .size = size,
                               .patch = {pixels[0].data(), pixels[0].data() + pixels[0].size()},
                               .mean = pixels[0].mean(),
                               .partial_sums = {dictionary.rows(), std::ssize(order)}};
  Vector<double> sum = Vector<double>::Constant(dictionary.rows(), explanation.mean);
  for (const Index i : order) {
    sum += code.values[i] * dictionary.col(code.indices[i]).cast<double>();
    explanation.partial_sums.col(std::ssize(explanation.atoms)) = sum;
    explanation.atoms.push_back(code.indices[i]);
    explanation.weights.push_back(code.values[i]);
  }
  explanation.estimate.assign(sum.begin(), sum.end());
  return explanation;
}

}  // namespace atomsmith
