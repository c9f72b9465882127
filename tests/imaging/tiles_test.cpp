#include "imaging/tiles.h"

#include <atomic>

#include "core/support.h"

namespace atomsmith {
namespace {

TEST(Tiles, ReachEachPixelInTheSameOrderOnAnyNumberOfThreads) {
  const auto stamped = [](int threads) {
    const Execution execution{.threads = threads};
    const Rect area{0, 0, 170, 110};
    Plane plane = Plane::Zero(area.height, area.width);
    for_each_tile(area, 16, Job(execution, ""), [&](Rect tile, int, const Job&) {
      const auto [x, y, width, height] = tile.grown(8).within(area);
      auto reach = plane.block(y, x, height, width);
      reach = 2 * reach + static_cast<float>(1 + tile.x + 7 * tile.y);
    });
    return plane;
  };
  const Plane alone = stamped(1);
  EXPECT_GT(alone.minCoeff(), 0);
  for (int attempt = 0; attempt < 50; ++attempt) ASSERT_TRUE((stamped(0) == alone).all());
}

TEST(Tiles, DoNotWaitForANeighbourThatFailed) {
  const Execution execution;
  for (int failing = 0; failing < 9; ++failing) {
    std::atomic<int> started = 0;
    EXPECT_THROW(for_each_tile({0, 0, 48, 48}, 16, Job(execution, ""),
                               [&](Rect, int, const Job&) {
                                 if (started++ == failing) throw Cancelled();
                               }),
                 Cancelled);
  }
}

}  // namespace
}  // namespace atomsmith
