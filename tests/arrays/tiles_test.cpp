#include "arrays/tiles.h"

#include <atomic>

#include "support/matrices.h"

namespace atomsmith::arrays {
namespace {

TEST(Tiles, ReachEachPixelInTheSameOrderOnAnyNumberOfThreads) {
  const auto stamped = [](int threads) {
    const Execution execution{.threads = threads};
    const Box area{{0, 170}, {0, 110}};
    Plane plane = Plane::Zero(110, 170);
    for_each_tile(area, 16, Job(execution, ""), [&](const Box& tile, int, const Job&) {
      const Box near = tile.grown(8).within(area);
      auto reach = plane.block(near[kY].start, near[kX].start, near[kY].size, near[kX].size);
      reach = 2 * reach + static_cast<float>(1 + tile[kX].start + 7 * tile[kY].start);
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
    EXPECT_THROW(for_each_tile({{0, 48}, {0, 48}}, 16, Job(execution, ""),
                               [&](const Box&, int, const Job&) {
                                 if (started++ == failing) throw Cancelled();
                               }),
                 Cancelled);
  }
}

}  // namespace
}  // namespace atomsmith::arrays
