#include "restoration/pictures.h"

namespace atomsmith {
namespace {

using testing::HasSubstr;

TEST(PaperTable, PicksThePapersPicturesAndQuotesItsFigures) {
  // Only the first has both the name and the size of one of the paper's pictures.
  const std::vector<TestPicture> pictures{{"02", scene(256, 256)}, {"08", scene()}, {"x", scene()}};
  const auto cells = run_paper_table(pictures, {{"dct", "rls", "rls-literal"}, {20, 21}, 1});
  ASSERT_EQ(cells.size(), 6);
  EXPECT_EQ(cells[0].picture, "House");
  EXPECT_EQ(cells[0].published, 32.10);
  EXPECT_EQ(cells[2].published, 30.56);
  EXPECT_EQ(cells[3].published, std::nullopt);
  EXPECT_GT(cells[1].psnr, cells[2].psnr);
}

TEST(PaperTable, AveragesDrawsOfOtherPictures) {
  const auto psnr_over = [](int draws) {
    return run_paper_table({{"mine", scene(60, 60, 3)}}, {{"dct"}, {20}, draws}).at(0).psnr;
  };
  EXPECT_NE(psnr_over(1), psnr_over(4));
  EXPECT_NEAR(psnr_over(1), psnr_over(4), 0.5);
}

TEST(PresetTable, ScoresEachPresetAndNoiseLevel) {
  const std::vector<TestPicture> pictures{{"grey", scene()}, {"colour", scene(70, 60, 3)}};
  const PresetTable table = run_preset_table(pictures, {{Preset::kFast}, {10, 30}});
  ASSERT_EQ(table.rows.size(), 2);
  for (const PresetRow& row : table.rows) {
    EXPECT_DOUBLE_EQ(row.sigma_used, row.sigma);
    EXPECT_DOUBLE_EQ(row.psnr, (row.picture_psnr.at(0) + row.picture_psnr.at(1)) / 2);
    EXPECT_GT(row.psnr, 20 * std::log10(255 / row.sigma) + 3);
    EXPECT_DOUBLE_EQ(row.products * table.product_seconds, row.seconds);
  }
  const double estimated =
      run_preset_table(pictures, {{Preset::kFast}, {30}, true}).rows.at(0).sigma_used;
  EXPECT_NE(estimated, 30);
  EXPECT_NEAR(estimated, 30, 5);
}

TEST(Tables, RefuseBadOptionsBeforeAnyWork) {
  const std::vector<TestPicture> pictures{{"mine", scene()}};
  const Execution no_work{.on_progress = [](const Progress&) { return false; }};
  const auto refused = [&](const PaperTableOptions& options) {
    return refusal([&] { return run_paper_table(pictures, options, no_work); });
  };
  EXPECT_THAT(refused({.algorithms = {"dct", "svd"}}), HasSubstr("algorithms must be one of"));
  EXPECT_THAT(refused({.sigmas = {20, -1}}), HasSubstr("sigmas"));
  EXPECT_THAT(refused({.draws = 0}), HasSubstr("draws"));
  EXPECT_THAT(refusal([] { return run_preset_table({}, {}); }), HasSubstr("at least one picture"));
}

}  // namespace
}  // namespace atomsmith
