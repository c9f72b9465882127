#include "base/job.h"

#include <gmock/gmock.h>

#include <atomic>
#include <vector>

#include "atomsmith/error.h"

namespace atomsmith {
namespace {

TEST(Job, RunsEveryTaskOnceEvenWhenNested) {
  const Execution execution;
  const Job job(execution, "test");
  std::vector<std::atomic<int>> runs(400);
  job.for_each(20,
               [&](auto i, int) { job.for_each(20, [&](auto j, int) { ++runs[20 * i + j]; }); });
  for (const auto& count : runs) EXPECT_EQ(count, 1);
}

TEST(Job, PassesOnATasksException) {
  const Execution execution;
  const auto fail_late = [](auto index, int) {
    if (index == 70) throw FormatError("late");
  };
  EXPECT_THROW(Job(execution, "test").for_each(100, fail_late), FormatError);
}

TEST(Job, ReportsPartsAsSharesOfTheWholeAndCancels) {
  std::vector<double> seen;
  const Execution execution{.threads = 1, .on_progress = [&](const Progress& progress) {
                              seen.push_back(progress.fraction);
                              return seen.size() < 2;
                            }};
  EXPECT_THROW(Job(execution, "test").part(0.5, 1).for_each(4, [](auto, int) {}), Cancelled);
  EXPECT_THAT(seen, testing::ElementsAre(0.625, 0.75));
}

}  // namespace
}  // namespace atomsmith
