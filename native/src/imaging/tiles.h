#pragma once

#include <functional>
#include <vector>

#include "base/job.h"
#include "imaging/planes.h"

namespace atomsmith {

/// One of `count` equal stretches of a job.
inline Job nth_part(const Job& job, Index index, Index count) {
  const auto share = [&](Index i) { return static_cast<double>(i) / static_cast<double>(count); };
  return job.part(share(index), share(index + 1));
}

/// Cuts an area into `across` × `down` parts of nearly equal size, row by row.
std::vector<Rect> split(Rect area, int across, int down);

/// Cuts an area into the fewest such parts that are at most `side` wide and high.
std::vector<Rect> split(Rect area, int side);

/// A large picture is denoised in sections of at most this width and height, to bound the memory.
inline constexpr int kSectionSide = 1280;

/// Runs `task(section, job)` on one section of a picture after another.
void for_each_section(Rect picture, const Job& job,
                      const std::function<void(Rect section, const Job& job)>& task);

/// Runs `task(tile, worker, job)` on tiles that cover an area. Tiles that run at once are at least
/// `gap` apart, so they may add to shared planes around them, and the order of additions is fixed.
/// The job that a task gets reports its progress only on the calling thread.
void for_each_tile(Rect area, int gap, const Job& job,
                   const std::function<void(Rect tile, int worker, const Job& job)>& task);

/// Runs `task(top, height)` on bands of a few rows that cover [0, rows).
void for_each_band(Index rows, const Job& job,
                   const std::function<void(int top, int height)>& task);

/// Fresh memory is slow to touch, so the threads share that.
Plane zero_plane(Index rows, Index cols, const Job& job);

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
