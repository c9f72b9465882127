#include "arrays/region.h"

#include <algorithm>

#include "arrays/tiles.h"
#include "linalg/dct.h"
#include "simd/weighted_sum.h"

namespace atomsmith::arrays {

Region Region::blank(const Box& box, Index channels) {
  Region region{box, Planes(channels)};
  for (Plane& plane : region.planes) plane.resize(box.lines(), box[0].size);
  return region;
}

Region Region::cut(const Box& part) const {
  Region result = blank(part, channels());
  for (Index c = 0; c < channels(); ++c) {
    for (Index line = 0; line < part.lines(); ++line) {
      const float* from = planes[c].row(part.line_in(box, line)).data();
      float* to = result.planes[c].row(line).data();
      for (int x = part[0].start; x < part[0].end(); ++x) *to++ = from[box[0].mirrored(x)];
    }
  }
  return result;
}

void Region::paste(const Region& part) {
  const auto [start, size] = part.box[0];
  for (Index c = 0; c < channels(); ++c) {
    for (Index line = 0; line < part.box.lines(); ++line) {
      planes[c].row(part.box.line_in(box, line)).segment(start - box[0].start, size) =
          part.planes[c].row(line);
    }
  }
}

void mix_channels(Planes& planes, const Matrix<float>& mixing, const Job& job) {
  const Matrix<float> weights = mixing.transpose();
  for_each_band(planes[0].rows(), job, [&](int top, int height) {
    Planes band;
    std::vector<const float*> terms;
    for (const Plane& plane : planes) {
      terms.push_back(band.emplace_back(plane.middleRows(top, height)).data());
    }
    for (Index c = 0; c < weights.cols(); ++c) {
      simd::weighted_sum(terms.data(), {weights.col(c).data(), terms.size()}, band[0].size(),
                         planes[c].row(top).data());
    }
  });
}

void to_opponent(Planes& planes, const Job& job) {
  if (planes.size() > 1) mix_channels(planes, linalg::dct_matrix(std::ssize(planes)), job);
}

void from_opponent(Planes& planes, const Job& job) {
  if (planes.size() > 1) {
    mix_channels(planes, linalg::dct_matrix(std::ssize(planes)).transpose(), job);
  }
}

}  // namespace atomsmith::arrays
