#include "imaging/tiles.h"

#include <algorithm>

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
  const std::vector<Rect> tiles = split(area, across, std::max(area.height / gap, 1));
  const auto share = [&](Index count) {
    return static_cast<double>(count) / static_cast<double>(tiles.size());
  };
  Index done = 0;
  for (int colour = 0; colour < 4; ++colour) {
    std::vector<Rect> round;
    for (int i = 0; i < std::ssize(tiles); ++i) {
      if (i % across % 2 + i / across % 2 * 2 == colour) round.push_back(tiles[i]);
    }
    const Index count = std::ssize(round);
    job.part(share(done), share(done + count)).for_each(count, [&](Index i, int worker) {
      const Job own = nth_part(job, done + i, std::ssize(tiles)).alone();
      task(round[i], worker, worker == 0 ? own : Job());
    });
    done += count;
  }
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
