#include "imaging/tiles.h"

#include <algorithm>
#include <atomic>
#include <thread>

namespace atomsmith {

std::vector<Rect> split(Rect area, int across, int down) {
  const auto cut = [](int size, int i, int parts) {
    return static_cast<int>(std::int64_t{size} * i / parts);
  };
  std::vector<Rect> parts;
  for (int j = 0; j < down; ++j) {
    const int y = cut(area.height, j, down);
    for (int i = 0; i < across; ++i) {
      const int x = cut(area.width, i, across);
      parts.push_back({area.x + x, area.y + y, cut(area.width, i + 1, across) - x,
                       cut(area.height, j + 1, down) - y});
    }
  }
  return parts;
}

std::vector<Rect> split(Rect area, int side) {
  return split(area, (area.width + side - 1) / side, (area.height + side - 1) / side);
}

void for_each_section(Rect picture, const Job& job,
                      const std::function<void(Rect, const Job&)>& task) {
  const std::vector<Rect> sections = split(picture, kSectionSide);
  for (Index i = 0; i < std::ssize(sections); ++i) {
    task(sections[i], nth_part(job, i, std::ssize(sections)));
  }
}

void for_each_tile(Rect area, int gap, const Job& job,
                   const std::function<void(Rect, int, const Job&)>& task) {
  const int across = std::max(area.width / gap, 1);
  const int down = std::max(area.height / gap, 1);
  const std::vector<Rect> tiles = split(area, across, down);
  // Neighbours differ in colour, and go in its order. Waiting for just them, where four rounds
  // would wait for all, keeps the threads from falling asleep.
  const auto colour = [&](int i) { return i % across % 2 + i / across % 2 * 2; };
  std::vector<int> order;
  for (int wanted = 0; wanted < 4; ++wanted) {
    for (int i = 0; i < across * down; ++i) {
      if (colour(i) == wanted) order.push_back(i);
    }
  }
  std::vector<std::atomic<bool>> done(tiles.size());
  std::atomic<bool> failed = false;
  job.for_each(std::ssize(order), [&](Index turn, int worker) {
    const int i = order[turn];
    const Rect near = Rect{i % across, i / across, 1, 1}.grown(1).within({0, 0, across, down});
    for (int k = 0; k < near.width * near.height; ++k) {
      const int other = (near.y + k / near.width) * across + near.x + k % near.width;
      while (colour(other) < colour(i) && !done[other]) {
        if (failed) return;
        std::this_thread::yield();
      }
    }
    try {
      task(tiles[i], worker, worker == 0 ? nth_part(job, turn, std::ssize(order)).alone() : Job());
    } catch (...) {
      failed = true;
      throw;
    }
    done[i] = true;
  });
}

void for_each_band(Index rows, const Job& job, const std::function<void(int, int)>& task) {
  constexpr Index kBand = 16;
  job.for_each((rows + kBand - 1) / kBand, [&](Index band, int /*worker*/) {
    const Index top = band * kBand;
    task(static_cast<int>(top), static_cast<int>(std::min(kBand, rows - top)));
  });
}

Plane zero_plane(Index rows, Index cols, const Job& job) {
  Plane plane(rows, cols);
  for_each_band(rows, job, [&](int top, int height) { plane.middleRows(top, height).setZero(); });
  return plane;
}

std::vector<int> Grid::positions(int from, int to, int phase) const {
  std::vector<int> found;
  if (from == 0) found.push_back(0);
  const int first = std::max(from, 1);
  const int end = std::min(to, last);
  for (int at = first + ((phase - origin - first) % step + step) % step; at < end; at += step) {
    found.push_back(at);
  }
  if (last > 0 && last < to) found.push_back(last);
  return found;
}

}  // namespace atomsmith
