#include <algorithm>
#include <array>
#include <cctype>
#include <string_view>

#include "atomsmith/denoising_experiment.h"
#include "base/check.h"
#include "base/job.h"
#include "base/random.h"
#include "base/stopwatch.h"
#include "experiments/product_time.h"
#include "restoration/patches.h"

namespace atomsmith {
namespace {

// Table 2 of the paper, in decibels.
constexpr std::array kPublishedSigmas{10.0, 15.0, 20.0, 25.0, 50.0};
constexpr std::array<std::string_view, 4> kPublishedRows{"dct", "ksvd", "pure", "rls"};
struct PublishedPicture {
  std::string_view name;
  int size;
  std::array<std::string_view, 3> files;
  std::array<std::array<double, 5>, 4> psnr;
};
constexpr std::array<PublishedPicture, 4> kPublished{{
    {"Lena",
     512,
     {"08", "lena", "lenna"},
     {{{35.29, 33.39, 31.99, 30.90, 27.44},
       {35.35, 33.48, 32.11, 31.03, 27.58},
       {35.41, 33.51, 32.14, 31.02, 27.52},
       {33.89, 31.83, 30.60, 29.65, 26.79}}}},
    {"Barbara",
     512,
     {"09", "barbara", "barb"},
     {{{33.95, 31.64, 29.94, 28.62, 24.74},
       {34.12, 31.99, 30.41, 29.13, 24.86},
       {34.18, 32.00, 30.36, 29.09, 24.78},
       {32.40, 29.82, 28.14, 26.91, 23.78}}}},
    {"Boats",
     512,
     {"10", "boats", "boat"},
     {{{33.43, 31.37, 29.91, 28.77, 25.60},
       {33.54, 31.55, 30.06, 28.96, 25.64},
       {33.58, 31.60, 30.11, 29.02, 25.62},
       {32.58, 30.29, 28.79, 27.73, 24.70}}}},
    {"House",
     256,
     {"02", "house", "house256"},
     {{{35.39, 33.50, 32.10, 30.98, 27.51},
       {35.73, 34.04, 32.76, 31.75, 27.69},
       {35.90, 34.18, 32.89, 31.56, 27.61},
       {33.90, 31.84, 30.56, 29.46, 26.65}}}},
}};

struct Subject {
  std::string name;
  Image<float> clean;
  const PublishedPicture* published = nullptr;
};

std::vector<Subject> subjects_among(const std::vector<TestPicture>& pictures) {
  const auto same_letter = [](unsigned char a, unsigned char b) { return std::tolower(a) == b; };
  std::vector<Subject> subjects;
  for (const PublishedPicture& published : kPublished) {
    const auto found = std::ranges::find_if(pictures, [&](const TestPicture& picture) {
      return std::ranges::any_of(published.files, [&](std::string_view file) {
        return std::ranges::equal(picture.name, file, same_letter);
      });
    });
    // The size tells the paper's pictures from those of another numbered set.
    if (found == pictures.end() || found->image.width != published.size ||
        found->image.height != published.size) {
      continue;
    }
    subjects.push_back({std::string(published.name), to_grey(found->image.view()), &published});
  }
  if (!subjects.empty()) return subjects;
  for (const auto& [name, image] : pictures) subjects.push_back({name, to_grey(image.view())});
  return subjects;
}

std::optional<double> published_psnr(const Subject& subject, double sigma, std::string_view name) {
  const auto row = std::ranges::find(kPublishedRows, name == "rls-literal" ? "rls" : name);
  const auto column = std::ranges::find(kPublishedSigmas, sigma);
  if (!subject.published || row == kPublishedRows.end() || column == kPublishedSigmas.end()) {
    return {};
  }
  return subject.published->psnr[row - kPublishedRows.begin()][column - kPublishedSigmas.begin()];
}

void check_table(const std::vector<TestPicture>& pictures, const std::vector<double>& sigmas) {
  require(!pictures.empty(), "images", "must hold at least one picture");
  require(!sigmas.empty(), "sigmas", "must hold at least one noise level");
  for (const double sigma : sigmas) require_between("sigmas", sigma, 0, 1000);
}

std::uint32_t draw_seed(std::uint32_t seed, std::size_t draw) {
  return static_cast<std::uint32_t>(Random(seed, draw).bits());
}

/// The next of `count` equal parts of a job, each time it is called.
auto equal_parts(const Job& job, double count) {
  return [&job, count, done = 0.0]() mutable {
    ++done;
    return job.part((done - 1) / count, done / count);
  };
}

}  // namespace

std::vector<PaperCell> run_paper_table(const std::vector<TestPicture>& pictures,
                                       const PaperTableOptions& options,
                                       const Execution& execution) {
  check_table(pictures, options.sigmas);
  require_at_least("draws", options.draws, 1);
  require(!options.algorithms.empty(), "algorithms", "must name at least one learner");
  for (const std::string& algorithm : options.algorithms) {
    if (algorithm != "rls-literal") restoration::check_patch_learner(algorithm, "algorithms");
  }
  const std::vector<Subject> subjects = subjects_among(pictures);
  const Job job(execution, "denoising");
  auto next_part = equal_parts(job, 1.0 * options.draws * subjects.size() * options.sigmas.size() *
                                        options.algorithms.size());
  std::vector<PaperCell> cells;
  for (const Subject& subject : subjects) {
    for (const double sigma : options.sigmas) {
      for (const std::string& algorithm : options.algorithms) {
        PaperCell cell{subject.name, sigma, algorithm, 0,
                       published_psnr(subject, sigma, algorithm)};
        const bool literal = algorithm == "rls-literal";
        for (int draw = 0; draw < options.draws; ++draw) {
          const std::uint32_t seed = draw_seed(options.seed, draw);
          const PaperRun run = run_paper_denoising(
              add_noise(subject.clean.view(), {sigma, seed}).view(), subject.clean.view(),
              {.algorithm = literal ? "rls" : algorithm,
               .sigma = sigma,
               .literal = literal,
               .seed = seed},
              next_part().execution());
          cell.psnr += *run.psnr / options.draws;
          cell.seconds += run.seconds / options.draws;
        }
        cells.push_back(cell);
      }
    }
  }
  return cells;
}

PresetTable run_preset_table(const std::vector<TestPicture>& pictures,
                             const PresetTableOptions& options, const Execution& execution) {
  check_table(pictures, options.sigmas);
  require(!options.presets.empty(), "presets", "must name at least one preset");
  const Job job(execution, "denoising");
  auto next_part =
      equal_parts(job, 1.0 * pictures.size() * options.sigmas.size() * options.presets.size());
  PresetTable table{.product_seconds = experiments::picture_product_seconds()};
  double pixels = 0;
  for (const auto& [name, image] : pictures) {
    table.pictures.push_back(name);
    pixels += static_cast<double>(image.width) * image.height;
  }
  const auto count = static_cast<double>(pictures.size());
  for (const double sigma : options.sigmas) {
    for (const Preset preset : options.presets) {
      DenoiseOptions settings{.preset = preset, .peak = 255, .seed = options.seed};
      if (!options.estimate_sigma) settings.sigma = sigma;
      PresetRow row{preset, sigma};
      for (std::size_t i = 0; i < pictures.size(); ++i) {
        const ImageView<float> clean = pictures[i].image.view();
        const Image<float> noisy = add_noise(clean, {sigma, draw_seed(options.seed, i)});
        const Stopwatch stopwatch;
        const Denoised<float> result = denoise(noisy.view(), settings, next_part().execution());
        row.seconds += stopwatch.seconds() * 512 * 512 / pixels;
        row.picture_psnr.push_back(psnr(result.image.view(), clean, {.peak = 255}));
        row.psnr += row.picture_psnr.back() / count;
        row.sigma_used += result.sigma / count;
      }
      row.products = row.seconds / table.product_seconds;
      table.rows.push_back(row);
    }
  }
  return table;
}

}  // namespace atomsmith
