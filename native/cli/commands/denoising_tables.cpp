#include <algorithm>
#include <array>
#include <cstdint>
#include <optional>
#include <vector>

#include "atomsmith/denoising_experiment.h"
#include "command.h"
#include "files/picture.h"
#include "report.h"
#include "session.h"
#include "syntax.h"
#include "table.h"

namespace atomsmith::cli {
namespace {

enum class Tables : std::uint8_t { kAll, kPaper, kPresets };
constexpr auto names_of(Tables /*tag*/) { return std::array{"all", "paper", "presets"}; }

std::vector<TestPicture> load_test_pictures(const Path& folder) {
  std::error_code error;
  std::vector<Path> paths;
  for (const Path& path : std::filesystem::directory_iterator(folder, error)) {
    const bool hidden = path.filename().string().starts_with('.');
    if (is_picture_name(path) && !hidden) paths.push_back(path);
  }
  if (error) throw FileError(folder, "cannot be read as a folder: {}", error.message());
  if (paths.empty()) throw FileError(folder, "holds no pictures");
  std::ranges::sort(paths);

  std::vector<TestPicture> pictures;
  for (const Path& path : paths) {
    const Picture picture = load_picture(path);
    const auto* const bytes = std::get_if<std::vector<std::uint8_t>>(&picture.samples);
    if (bytes == nullptr) throw FileError(path, "is not an 8-bit picture, as the tables assume");
    pictures.push_back(
        {path.stem().string(),
         {{bytes->begin(), bytes->end()}, picture.width, picture.height, picture.channels}});
  }
  return pictures;
}

std::string paper_text(const std::vector<PaperCell>& cells) {
  Table table("Table 2. PSNR in dB, with the paper's in brackets", {"sigma", "learner"});
  for (const PaperCell& cell : cells) {
    const std::string published = cell.published ? fmt::format(" ({:.2f})", *cell.published) : "";
    table.set({fmt::to_string(cell.sigma), cell.algorithm}, cell.picture,
              fmt::format("{:.2f}{}", cell.psnr, published));
  }
  return table.text();
}

std::string presets_text(const PresetTable& presets) {
  Table means(fmt::format("Presets: mean PSNR, and the time for 512x512 pixels. G is {:.4f} s",
                          presets.product_seconds),
              {"sigma", "preset"});
  Table each("Presets: PSNR of each picture in dB", {"sigma", "picture"});
  for (const PresetRow& row : presets.rows) {
    const std::vector<std::string> labels{fmt::to_string(row.sigma), name_of(row.preset)};
    means.set(labels, "PSNR, dB", fmt::format("{:.2f}", row.psnr));
    means.set(labels, "sigma used", fmt::format("{:.2f}", row.sigma_used));
    means.set(labels, "seconds", fmt::format("{:.3f}", row.seconds));
    means.set(labels, "G", fmt::format("{:.2f}", row.products));
    for (std::size_t i = 0; i < presets.pictures.size(); ++i) {
      each.set({labels.front(), presets.pictures[i]}, labels.back(),
               fmt::format("{:.2f}", row.picture_psnr[i]));
    }
  }
  return means.text() + each.text();
}

struct DenoisingTables {
  Place images;
  Tables tables = Tables::kAll;
  PaperTableOptions paper;
  PresetTableOptions presets;

  void describe(auto&& field) {
    field("images", images, "A folder of clean 8-bit pictures, such as Set12.");
    field("tables", tables,
          "Table 2 of the PURE-DLA paper, the presets' quality and time, or all.");
    paper.describe(field);
    presets.describe(field);
  }

  Report run(Session& session) const {
    const std::vector<TestPicture> pictures = load_test_pictures(images);
    Report report;
    if (tables != Tables::kPresets) {
      if (tables == Tables::kAll) session.start_part(0, 2);
      const std::vector<PaperCell> cells = session.compute(
          [&](const Execution& execution) { return run_paper_table(pictures, paper, execution); });
      report.json["paper"] = as_json(cells);
      report.text += paper_text(cells);
    }
    if (tables != Tables::kPaper) {
      if (tables == Tables::kAll) session.start_part(1, 2);
      const PresetTable table = session.compute([&](const Execution& execution) {
        return run_preset_table(pictures, presets, execution);
      });
      report.json["presets"] = as_json(table);
      report.text += presets_text(table);
    }
    return report;
  }
};

}  // namespace

Command denoising_experiment() {
  return make_command({.name = "experiment denoising",
                       .summary = "Add noise to clean pictures, and score its removal.",
                       .details = R"(Examples:
  atomsmith experiment denoising --images set12 --tables paper
  atomsmith experiment denoising --images set12 --tables presets --sigmas 25 --threads 1)"},
                      DenoisingTables{});
}

}  // namespace atomsmith::cli
