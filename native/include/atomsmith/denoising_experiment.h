#pragma once

// Denoising as an experiment: add known noise, watch section 6.2 of the PURE-DLA paper remove it,
// and score the result. The tables at the end do that for whole sets of pictures.

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "atomsmith/denoise.h"
#include "atomsmith/execution.h"
#include "atomsmith/image.h"
#include "atomsmith/matrix.h"

namespace atomsmith {

/// The picture's brightness (Rec. 601 luma) as one channel, in its own units. Alpha is dropped.
template <Sample T>
Image<float> to_grey(const ImageView<T>& image);

struct NoiseOptions {
  double sigma = 20;
  std::uint32_t seed = 0;

  void describe(auto&& field) {
    field("sigma", sigma, "The noise's standard deviation, in the image's units.");
    field("seed", seed, "Fixes the noise.");
  }
};

/// Adds white Gaussian noise to every channel but alpha. The result is in the picture's own units,
/// neither rounded nor clipped.
template <Sample T>
Image<float> add_noise(const ImageView<T>& image, const NoiseOptions& options = {});

/// The same noise, with the result rounded and clamped to the picture's own type.
template <Sample T>
Image<T> add_noise_clamped(const ImageView<T>& image, const NoiseOptions& options = {});

struct PsnrOptions {
  std::optional<double> peak;

  void describe(auto&& field) {
    field("peak", peak, "The value of white: 255, 65535 or 1 by the clean picture's type.");
  }
};

/// 10·log₁₀(peak² / mean squared error) over every channel but alpha, with `image` clipped to
/// [0, peak] first. It is infinite for equal pictures.
template <Sample T, Sample U>
double psnr(const ImageView<T>& image, const ImageView<U>& clean, const PsnrOptions& options = {});

struct PaperRunOptions {
  std::string algorithm = "pure";
  double sigma = 20;
  double peak = 255;
  bool literal = false;
  std::uint32_t seed = 0;

  void describe(auto&& field) {
    field("algorithm", algorithm, "The learner of the patch dictionary, or dct for none.");
    field("sigma", sigma, "The noise's standard deviation, in the image's units.");
    field("peak", peak, "The value of white.");
    field("literal", literal, "RLS learners: follow the paper's listing, with C = I and no guard.");
    field("seed", seed, "Fixes the choice of training patches.");
  }
};

/// A dictionary on its way, for drawing. Every learner is measured in the same way: by coding all
/// the training patches down to the noise. The error therefore stays near 1.15 sigma at most, and a
/// better dictionary shows as fewer atoms per patch and a higher PSNR.
struct PaperSnapshot {
  double epoch = 0;
  double fraction = 0;
  double seconds = 0;
  double error = 0;
  double sparsity = 0;
  std::optional<double> psnr;
  Matrix<float> dictionary;

  void describe(auto&& field) {
    field("epoch", epoch, "Passes over the training patches so far, parts of one included.");
    field("fraction", fraction, "The share of the learning that is done, from 0 to 1.");
    field("seconds", seconds, "Learning time so far, without the snapshots.");
    field("error", error, "Root-mean-square residual per pixel of the training patches.");
    field("sparsity", sparsity, "The mean number of atoms in a training patch's code.");
    field("psnr", psnr, "Of the picture as this dictionary denoises it, given a clean one.");
    field("dictionary", dictionary, "256 unit atoms of 8×8 pixels, each row by row.");
  }
};

struct PaperRun {
  Image<float> image;
  Matrix<float> dictionary;
  double seconds = 0;
  std::optional<double> psnr;

  /// Describes all but the image, as pictures are not fields.
  void describe(auto&& field) {
    field("dictionary", dictionary, "256 unit atoms of 8×8 pixels, each row by row.");
    field("seconds", seconds, "The time of learning and denoising, without the snapshots.");
    field("psnr", psnr, "Of the result, given a clean picture.");
  }
};

/// The `paper` preset on a grey picture, watched. The first snapshot shows the DCT start, and is
/// the only one for dct. Batch learners give one more after each of their 10 epochs, and RLS-DLA
/// and PURE five in each of their 2. Watching changes no bit of the result, but with a clean
/// picture each snapshot denoises the whole picture once.
PaperRun run_paper_denoising(const ImageView<float>& noisy,
                             const std::optional<ImageView<float>>& clean,
                             const PaperRunOptions& options, const Execution& execution = {},
                             const std::function<void(const PaperSnapshot&)>& on_snapshot = {});

struct PatchOptions {
  int x = 0;
  int y = 0;
  double sigma = 20;

  void describe(auto&& field) {
    field("x", x, "The spot's column, counted from 0 at the left.");
    field("y", y, "The spot's row, counted from 0 at the top.");
    field("sigma", sigma, "The noise's standard deviation, in the image's units.");
  }
};

/// estimate = mean + Σ weights[i] · dictionary.col(atoms[i]). Patches run row by row.
struct PatchExplanation {
  int left = 0;
  int top = 0;
  int size = 0;
  std::vector<double> patch;
  std::vector<double> estimate;
  double mean = 0;
  std::vector<int> atoms;
  std::vector<double> weights;
  Matrix<double> partial_sums;

  void describe(auto&& field) {
    field("left", left, "The patch's first column.");
    field("top", top, "The patch's first row.");
    field("size", size, "The patch's width and height.");
    field("patch", patch, "The noisy pixels, row by row.");
    field("estimate", estimate, "The mean plus the weighted atoms.");
    field("mean", mean, "The patch's mean, which is not coded.");
    field("atoms", atoms, "The atoms in the code, the heaviest first. A flat patch has none.");
    field("weights", weights, "Their coefficients.");
    field("partialSums", partial_sums, "For each atom, the estimate up to and including it.");
  }
};

/// How the paper's denoising codes the patch around a spot of a grey picture.
PatchExplanation explain_patch(const ImageView<float>& noisy, const MatrixRef<float>& dictionary,
                               const PatchOptions& options);

/// A clean picture with values from 0 to 255, named as its file is without the extension.
struct TestPicture {
  std::string name;
  Image<float> image;
};

/// The defaults rerun Table 2 of the paper.
struct PaperTableOptions {
  std::vector<std::string> algorithms{"dct", "ksvd", "rls", "pure", "rls-literal"};
  std::vector<double> sigmas{10, 15, 20, 25, 50};
  int draws = 5;
  std::uint32_t seed = 0;

  void describe(auto&& field) {
    field("algorithms", algorithms, "Learners, dct, or rls-literal for RLS-DLA exactly as listed.");
    field("sigmas", sigmas, "The noise levels, on a scale of 0 to 255.");
    field("draws", draws, "Noise draws for each cell. Every learner gets the same ones.");
    field("seed", seed, "Fixes the noise and every random choice.");
  }
};

struct PaperCell {
  std::string picture;
  double sigma = 0;
  std::string algorithm;
  double psnr = 0;
  std::optional<double> published;
  double seconds = 0;

  void describe(auto&& field) {
    field("picture", picture, "The picture's name.");
    field("sigma", sigma, "The noise level.");
    field("algorithm", algorithm, "The learner.");
    field("psnr", psnr, "The mean over the draws, in decibels.");
    field("published", published, "The paper's figure, if it has this cell.");
    field("seconds", seconds, "The mean time of learning and denoising.");
  }
};

/// One cell for each picture, sigma and learner, the learners varying fastest. Colour is made grey.
/// If any pictures are the paper's (lena, barbara, boats and house, or 08, 09, 10 and 02 as in
/// Set12), only those are used.
std::vector<PaperCell> run_paper_table(const std::vector<TestPicture>& pictures,
                                       const PaperTableOptions& options,
                                       const Execution& execution = {});

struct PresetTableOptions {
  std::vector<Preset> presets{Preset::kFast, Preset::kBalanced, Preset::kBest};
  std::vector<double> sigmas{15, 25, 50};
  bool estimate_sigma = false;
  std::uint32_t seed = 0;

  void describe(auto&& field) {
    field("presets", presets, "The presets.");
    field("sigmas", sigmas, "The noise levels, on a scale of 0 to 255.");
    field("estimateSigma", estimate_sigma, "Let the denoiser estimate the noise level.");
    field("seed", seed, "Fixes the noise and every random choice.");
  }
};

/// One preset at one noise level.
struct PresetRow {
  Preset preset = Preset::kBalanced;
  double sigma = 0;
  double sigma_used = 0;
  double psnr = 0;
  double seconds = 0;
  double products = 0;
  std::vector<double> picture_psnr;

  void describe(auto&& field) {
    field("preset", preset, "The preset.");
    field("sigma", sigma, "The noise level.");
    field("sigmaUsed", sigma_used, "The mean of the levels that the denoiser reported.");
    field("psnr", psnr, "The mean over the pictures, in decibels.");
    field("seconds", seconds, "The time for 512×512 pixels, learning included.");
    field("products", products, "That time in units of G, which is productSeconds.");
    field("picturePsnr", picture_psnr, "Each picture's PSNR.");
  }
};

struct PresetTable {
  std::vector<std::string> pictures;
  double product_seconds = 0;
  std::vector<PresetRow> rows;

  void describe(auto&& field) {
    field("pictures", pictures, "The pictures' names.");
    field("productSeconds", product_seconds,
          "G: one thread's time for a float DᵀX at 64×256, for all patches of 512×512 pixels.");
    field("rows", rows, "One for each sigma and preset, the presets varying fastest.");
  }
};

PresetTable run_preset_table(const std::vector<TestPicture>& pictures,
                             const PresetTableOptions& options, const Execution& execution = {});

}  // namespace atomsmith
