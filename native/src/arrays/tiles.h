#pragma once

#include <functional>
#include <vector>

#include "arrays/region.h"
#include "base/job.h"

namespace atomsmith::arrays {

/// A large array is restored in sections with no longer side, which bounds the working memory.
inline constexpr int kSectionSide = 1280;

/// Runs `task(section, job)` on one section of a box after another.
void for_each_section(const Box& box, const Job& job,
                      const std::function<void(const Box& section, const Job& job)>& task);

/// Runs `task(tile, worker, job)` on tiles that cover a box. Tiles that run at once are at least
/// `gap` apart, so they may add to shared planes around them, and the order of additions is fixed.
/// The job that a task gets reports its progress only on the calling thread.
void for_each_tile(const Box& box, int gap, const Job& job,
                   const std::function<void(const Box& tile, int worker, const Job& job)>& task);

/// Runs `task(top, height)` on bands of a few rows that cover [0, rows).
void for_each_band(Index rows, const Job& job,
                   const std::function<void(int top, int height)>& task);

/// The region that `make(slab)` gives piece by piece, for slabs of the box's last axis.
Region assemble(const Box& box, Index channels, const Job& job,
                const std::function<Region(const Box& slab)>& make);

/// Fresh memory is slow to touch, so the threads share that.
Plane zero_plane(Index rows, Index cols, const Job& job);

/// Evenly spaced places for patches along one axis of a part of an array, and both its ends.
/// They are counted from the array's edge, so that parts agree where they overlap.
struct Grid {
  int origin;  ///< Of the part in the array.
  int last;
  int step;

  /// Those in the range, moved on by `phase`.
  [[nodiscard]] std::vector<int> positions(Range range, int phase) const;

  /// Half a step for every other position, which turns squares into a closer-packed pattern.
  [[nodiscard]] int stagger(int position) const {
    return (origin + position) / step % 2 * (step / 2);
  }
};

}  // namespace atomsmith::arrays
