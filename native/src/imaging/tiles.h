#pragma once

#include <functional>
#include <vector>

#include "base/job.h"
#include "imaging/planes.h"

namespace atomsmith {

/// Cuts an area into `across` × `down` parts of nearly equal size, row by row.
std::vector<Rect> split(Rect area, int across, int down);

/// Runs `task(tile, worker, job)` on tiles that cover an area. Tiles that run at once are at least
/// `gap` apart, so they may add to shared planes around them, and the order of additions is fixed.
/// The job that a task gets reports its progress only on the calling thread.
void for_each_tile(Rect area, int gap, const Job& job,
                   const std::function<void(Rect tile, int worker, const Job& job)>& task);

/// Runs `task(top, height)` on bands of a few rows that cover [0, rows).
void for_each_band(int rows, const Job& job, const std::function<void(int top, int height)>& task);

/// Evenly spaced places for patches along one axis of a part of the picture, and both its ends.
/// They are counted from the picture's edge, so that parts agree where they overlap.
struct Grid {
  int origin;  ///< Of the part in the picture.
  int last;
  int step;

  /// Those in [from, to), moved on by `phase`.
  [[nodiscard]] std::vector<int> positions(int from, int to, int phase) const;

  /// Half a step for every other position, which turns squares into a closer-packed pattern.
  [[nodiscard]] int stagger(int position) const {
    return (origin + position) / step % 2 * (step / 2);
  }
};

}  // namespace atomsmith
