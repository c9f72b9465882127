#include "arrays/tiles.h"

#include <algorithm>
#include <atomic>
#include <thread>

namespace atomsmith::arrays {

void for_each_section(const Box& box, const Job& job,
                      const std::function<void(const Box&, const Job&)>& task) {
  const std::vector<Box> sections = box.split(kSectionSide);
  for (Index i = 0; i < std::ssize(sections); ++i) {
    task(sections[i], job.nth_part(i, std::ssize(sections)));
  }
}

void for_each_tile(const Box& box, int gap, const Job& job,
                   const std::function<void(const Box&, int, const Job&)>& task) {
  std::vector<int> counts;
  Box grid = box;
  for (int axis = 0; axis < box.rank(); ++axis) {
    grid[axis] = {0, counts.emplace_back(std::max(box[axis].size / gap, 1))};
  }
  const std::vector<Box> tiles = box.split(counts);
  // Neighbours differ in colour, and go in its order. Waiting for just them, where a round for each
  // colour would wait for all, keeps the threads from falling asleep.
  const auto colour = [&](Index tile) {
    int bits = 0;
    for (int axis = 0; axis < grid.rank(); ++axis) bits |= grid.position(tile, axis) % 2 << axis;
    return bits;
  };
  const auto neighbours = [&](Index tile) {
    Box place = grid;
    for (int axis = 0; axis < grid.rank(); ++axis) place[axis] = {grid.position(tile, axis), 1};
    const Box near = place.grown(1).within(grid);
    std::vector<Index> found;
    for (Index k = 0; k < near.count(); ++k) {
      found.push_back(near.line_in(grid, k / near[0].size) * grid[0].size + near.position(k, 0));
    }
    return found;
  };
  std::vector<Index> order;
  for (int wanted = 0; wanted < 1 << grid.rank(); ++wanted) {
    for (Index tile = 0; tile < grid.count(); ++tile) {
      if (colour(tile) == wanted) order.push_back(tile);
    }
  }
  std::vector<std::atomic<bool>> done(tiles.size());
  std::atomic<bool> failed = false;
  job.for_each(std::ssize(order), [&](Index turn, int worker) {
    const Index tile = order[turn];
    try {
      for (const Index other : neighbours(tile)) {
        while (colour(other) < colour(tile) && !done[other]) {
          if (failed) return;
          std::this_thread::yield();
        }
      }
      task(tiles[tile], worker, worker == 0 ? job.nth_part(turn, grid.count()).alone() : Job());
    } catch (...) {
      failed = true;
      throw;
    }
    done[tile] = true;
  });
}

void for_each_band(Index rows, const Job& job, const std::function<void(int, int)>& task) {
  constexpr Index kBand = 16;
  job.for_each((rows + kBand - 1) / kBand, [&](Index band, int /*worker*/) {
    const Index top = band * kBand;
    task(static_cast<int>(top), static_cast<int>(std::min(kBand, rows - top)));
  });
}

Region assemble(const Box& box, Index channels, const Job& job,
                const std::function<Region(const Box&)>& make) {
  constexpr int kThickness = 32;
  std::vector<int> counts(box.rank(), 1);
  counts.back() = (box[box.rank() - 1].size + kThickness - 1) / kThickness;
  const std::vector<Box> slabs = box.split(counts);
  Region region = Region::blank(box, channels);
  job.for_each(std::ssize(slabs), [&](Index i, int /*worker*/) { region.paste(make(slabs[i])); });
  return region;
}

Plane zero_plane(Index rows, Index cols, const Job& job) {
  Plane plane(rows, cols);
  for_each_band(rows, job, [&](int top, int height) { plane.middleRows(top, height).setZero(); });
  return plane;
}

std::vector<int> Grid::positions(Range range, int phase) const {
  std::vector<int> found;
  if (range.start == 0) found.push_back(0);
  const int first = std::max(range.start, 1);
  const int end = std::min(range.end(), last);
  for (int at = first + ((phase - origin - first) % step + step) % step; at < end; at += step) {
    found.push_back(at);
  }
  if (last > 0 && last < range.end()) found.push_back(last);
  return found;
}

}  // namespace atomsmith::arrays
