#include "restoration/noise/model.h"

#include <cmath>

namespace atomsmith::restoration {
namespace {

Eigen::ArrayXf mapped(const Curve& curve, Eigen::ArrayXf values) {
  if (curve.empty()) return Eigen::ArrayXf::Ones(values.size());
  curve.apply(arrays::Plane::Map(values.data(), 1, values.size()));
  return values;
}

}  // namespace

std::vector<arrays::Units> NoiseModel::units() const {
  std::vector<arrays::Units> all;
  for (const ChannelNoise& channel : channels) {
    all.push_back({channel.units.origin, channel.units.step, kNoiseReach});
  }
  return all;
}

Eigen::ArrayXf NoiseModel::shared_deviations(const Eigen::ArrayXf& brightness,
                                             const Matrix<float>& monomials) const {
  Eigen::ArrayXf factors = mapped(shared_level, brightness);
  if (shading.size() > 0) factors *= monomials.lazyProduct(shading).array().eval().exp();
  return factors;
}

Eigen::ArrayXXf NoiseModel::deviations(const Eigen::ArrayXXf& brightness,
                                       const Matrix<float>& monomials) const {
  const Eigen::ArrayXf shared = shared_deviations(brightness.rowwise().mean(), monomials);
  Eigen::ArrayXXf all(brightness.rows(), brightness.cols());
  for (Index c = 0; c < all.cols(); ++c) {
    all.col(c) = shared * mapped(channels[c].level, brightness.col(c));
  }
  return all;
}

NoiseModel white_noise(const arrays::Raster& raster, std::span<const Tones> tones,
                       std::span<const double> sigmas) {
  NoiseModel model;
  for (std::size_t c = 0; c < tones.size(); ++c) {
    const double range = raster.channels()[c].highest - raster.channels()[c].lowest;
    // Photon counts pile up on 0 too, but they come in steps as large as their noise.
    const bool clipped = sigmas[c] > 2 * tones[c].grain && range > 3 * sigmas[c];
    // Noise far above the range flattens a channel just as well, and keeps its plane in range.
    model.channels.push_back({.units = {tones[c].units.origin, std::min(sigmas[c], 1e3 * range)},
                              .limits = clipped ? tones[c].limits : Limits{}});
    model.sigma = std::hypot(model.sigma, sigmas[c] / std::sqrt(tones.size()));
  }
  return model;
}

Matrix<float> monomials_of(const Eigen::ArrayXXf& positions) {
  const Index rank = positions.cols();
  Matrix<float> monomials(positions.rows(), rank * (rank + 3) / 2);
  Index term = 0;
  for (Index i = 0; i < rank; ++i) {
    monomials.col(term++) = positions.col(i);
    // Of mean 0, so that the shading leaves the typical level alone.
    monomials.col(term++) = positions.col(i).square() - 1.0F / 3;
    for (Index j = 0; j < i; ++j) monomials.col(term++) = positions.col(i) * positions.col(j);
  }
  return monomials;
}

Eigen::ArrayXXf positions_in(const arrays::Box& part, std::span<const float> sizes) {
  Eigen::ArrayXXf positions(part.count(), part.rank());
  for (int axis = 0; axis < part.rank(); ++axis) {
    const Index stride = part.stride(axis);
    for (Index first = 0; first < part.count(); first += stride) {
      const float centre = static_cast<float>(part.position(first, axis)) + 0.5F;
      positions.col(axis).segment(first, stride) = 2 * centre / sizes[axis] - 1;
    }
  }
  return positions;
}

}  // namespace atomsmith::restoration
