#include <algorithm>
#include <cmath>
#include <limits>
#include <optional>
#include <utility>
#include <vector>

#include "atomsmith/denoise.h"
#include "atomsmith/inpaint.h"
#include "atomsmith/rounding.h"
#include "command.h"
#include "files/picture.h"
#include "interrupt.h"
#include "outputs.h"
#include "report.h"
#include "session.h"
#include "syntax.h"

namespace atomsmith::cli {
namespace {

/// Replaces the pixels with `restore(view)`. Types that the library lacks go through double, and
/// the flux is that of their samples that changed.
Flux replace_pixels(Picture& picture, auto&& restore) {
  const auto restored = [&]<Sample T>(const std::vector<T>& samples) {
    return restore(ImageView<T>{samples, picture.width, picture.height, picture.channels}).data;
  };
  Flux flux;
  std::visit(
      [&]<class T>(std::vector<T>& samples) {
        if constexpr (Sample<T>) {
          samples = restored(samples);
        } else {
          const auto wide = restored(std::vector<double>(samples.begin(), samples.end()));
          for (std::size_t i = 0; i < wide.size(); ++i) {
            if (wide[i] == static_cast<double>(samples[i])) continue;
            samples[i] = to_sample<T>(wide[i]);
            if (std::integral<T>) flux += {wide[i], static_cast<double>(samples[i]), 1};
          }
        }
      },
      picture.samples);
  return flux;
}

/// Integers become floats in the file's own units, or doubles if they are too wide for that.
/// Returns the value of white that the library would have taken for them.
double convert_to_float(Picture& picture) {
  const double unit = std::exchange(picture.unit, 1);
  double white = 1;
  std::visit(
      [&]<class T>(const std::vector<T>& samples) {
        if constexpr (std::integral<T>) {
          if (Sample<T>) white = static_cast<double>(std::numeric_limits<T>::max()) / unit;
          std::vector<std::conditional_t<(sizeof(T) > 2), double, float>> reals(samples.size());
          std::ranges::transform(samples, reals.begin(), [&](T sample) {
            return std::round(static_cast<double>(sample) / unit);
          });
          picture.samples = std::move(reals);
        }
      },
      picture.samples);
  return white;
}

/// The option's value or else the file's, as it stands among the samples.
std::optional<double> no_data_in(const Picture& picture, std::optional<double> option) {
  const std::optional<double> value = option ? option : picture.no_data;
  return value && picture.unit != 1 ? std::round(*value * picture.unit) : value;
}

struct Denoise {
  std::vector<Input> pictures;
  Place output;
  DenoiseOptions options;
  bool float_output = false;
  std::optional<Output> dictionary_output;

  void describe(auto&& field) {
    field("PICTURES", pictures, "Image files, or .npy arrays of height × width [× channels].");
    field("output", output, "The result; or a folder, where each picture keeps its name.");
    options.describe(field);
    field("float", float_output, "Write floats, to .tif or .npy. Low photon counts need that.");
    field("dictionaryOutput", dictionary_output, "A .npy file for the dictionary, to reuse.");
  }

  Report run(Session& session) const {
    session.flags().require_extension("dictionaryOutput", {".npy"});
    if (dictionary_output && pictures.size() > 1) {
      throw UsageError("--dictionary-output takes one picture, not {}", pictures.size());
    }
    const std::vector<Path> outputs = plan_outputs(session.flags());
    Report report{.json = {{"files", Json::array()}}};
    for (std::size_t i = 0; i < pictures.size(); ++i) {
      session.start_part(i, pictures.size());
      Json entry{{"input", pictures[i].string()}};
      try {
        const double sigma = denoise_file(pictures[i], outputs[i], session);
        entry.update({{"output", outputs[i].string()}, {"sigma", sigma}});
        report.text += fmt::format("{}: sigma {:.4g}\n", printable(outputs[i].string()), sigma);
      } catch (const std::exception&) {
        const Failure failure = session.explain_exception(pictures[i]);
        if (failure.status == ExitStatus::kUsage || interrupted()) throw;
        session.remark(failure.message);
        entry["error"] = failure.message;
        report.failed = true;
      }
      if (pictures.size() == 1) report.json.update(entry);
      report.json["files"].push_back(entry);
    }
    return report;
  }

  [[nodiscard]] std::vector<Path> plan_outputs(const Flags& flags) const {
    std::error_code error;
    const bool folder = std::filesystem::is_directory(output, error) || !output.has_filename();
    if (!folder && pictures.size() == 1) {
      flags.check_distinct_outputs({output});
      return {output};
    }
    if (!folder && is_picture_name(output)) {
      throw UsageError("--output must be a folder for several pictures, but is {}",
                       output.string());
    }
    std::vector<Path> outputs;
    for (const Path& picture : pictures) outputs.push_back(output / picture.filename());
    flags.check_distinct_outputs(outputs);
    std::filesystem::create_directories(output, error);
    if (error) throw FileError(output, "cannot be made a folder: {}", error.message());
    return outputs;
  }

  double denoise_file(const Path& from, const Path& to, Session& session) const {
    check_writable(to);
    Picture picture = load_picture(from);
    DenoiseOptions stretched = options;
    if (float_output) {
      const double white = convert_to_float(picture);
      stretched.peak = options.peak.value_or(white);
    }
    check_format(to, picture);
    stretched.no_data = no_data_in(picture, options.no_data);
    if (stretched.sigma) *stretched.sigma *= picture.unit;
    if (stretched.peak) *stretched.peak *= picture.unit;

    double sigma = 0;
    Matrix<float> dictionary;
    const Flux flux = replace_pixels(picture, [&](const auto& view) {
      auto denoised = session.compute(
          [&](const Execution& execution) { return denoise(view, stretched, execution); });
      sigma = denoised.sigma / picture.unit;
      dictionary = std::move(denoised.dictionary);
      return std::move(denoised.image);
    });
    flux.check();
    Outputs outputs;
    write_picture(outputs.add(to), picture);
    if (dictionary_output) write_matrix(outputs.add(*dictionary_output), dictionary);
    outputs.commit();
    return sigma;
  }
};

struct Inpaint {
  Input image;
  Input mask;
  Output output;
  InpaintOptions options;

  void describe(auto&& field) {
    field("IMAGE", image, "An image file, or a .npy array of height × width [× channels].");
    field("mask", mask, "A picture of the same size. Non-zero marks a missing pixel.");
    field("output", output, "The result.");
    options.describe(field);
  }

  Report run(Session& session) const {
    Picture picture = load_picture(image);
    check_format(output, picture);
    const Image<std::uint8_t> missing = load_mask();
    const InpaintOptions stretched{options.seed, no_data_in(picture, options.no_data)};
    replace_pixels(picture, [&](const auto& view) {
      return session.compute([&](const Execution& execution) {
        return inpaint(view, missing.view(), stretched, execution);
      });
    });
    Outputs outputs;
    write_picture(outputs.add(output), picture);
    outputs.commit();
    return {};
  }

  [[nodiscard]] Image<std::uint8_t> load_mask() const {
    const Picture picture = load_picture(mask);
    Image<std::uint8_t> marks{{}, picture.width, picture.height, picture.channels};
    std::visit(
        [&]<class T>(const std::vector<T>& samples) {
          marks.data.resize(samples.size());
          std::ranges::transform(samples, marks.data.begin(),
                                 [](T value) { return value == T{0} ? 0 : 255; });
        },
        picture.samples);
    return marks;
  }
};

}  // namespace

Command denoise_command() {
  return make_command({.name = "denoise",
                       .summary = "Remove the noise from pictures.",
                       .details = R"(The result keeps the input's type, alpha and colour profile.

Examples:
  atomsmith denoise noisy.png -o clean.png
  atomsmith denoise noisy.png -o clean.png --sigma 20 --preset best
  atomsmith denoise noisy.png -o clean.png --dictionary-output patches.npy
  atomsmith denoise counts.tif -o rates.tif --float
  atomsmith denoise photos/*.png -o cleaned/ --dictionary patches.npy)"},
                      Denoise{});
}

Command inpaint_command() {
  return make_command({.name = "inpaint",
                       .summary = "Fill the missing pixels of a picture.",
                       .details = R"(Examples:
  atomsmith inpaint scratched.png --mask scratches.png -o mended.png)"},
                      Inpaint{});
}

}  // namespace atomsmith::cli
