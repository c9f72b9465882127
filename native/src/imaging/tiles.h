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

/// Runs `task(y)` for each row in [0, rows).
void for_each_row(Index rows, const Job& job, const std::function<void(Index y)>& task);

/// The positions in [from, to) of a grid over [0, last] that has both ends, and between them every
/// `step`-th position from `phase` on.
std::vector<int> grid_positions(int from, int to, int last, int step, int phase);

}  // namespace atomsmith
