#include "imaging/whitening.h"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "imaging/tiles.h"
#include "imaging/transforms.h"
#include "kernels/product.h"

namespace atomsmith {
namespace {

using kernels::Padded;

/// Beyond this many sigmas from a typical sample, a float cannot hold the noise.
constexpr float kFarthest = 1e6F;

// Planes are filtered in the cosine transform of blocks, whose rims are thrown away.
constexpr int kBlock = 64;
constexpr int kRim = 8;

/// The spectrum raised to a power, on the block's finer grid of frequencies.
Eigen::ArrayXXf block_gains(const Spectrum& spectrum, float power) {
  Eigen::MatrixXf interpolation(kBlock, kBlockSide);
  for (int i = 0; i < kBlock; ++i) {
    const float position = std::min(static_cast<float>(i * kBlockSide) / kBlock, kBlockSide - 1.0F);
    for (int k = 0; k < kBlockSide; ++k) {
      interpolation(i, k) = std::max(1 - std::abs(position - static_cast<float>(k)), 0.0F);
    }
  }
  const Eigen::MatrixXf columns = interpolation.lazyProduct(spectrum.log().matrix());
  return (power * columns.lazyProduct(interpolation.transpose()).array()).exp();
}

/// block ← (M·block·Mᵀ)ᵀ
void transform_block(const Padded<float>& matrix, Padded<float>& block, Padded<float>& half) {
  kernels::multiply(matrix, block.strided(), kBlock, half.col(0));
  kernels::multiply(matrix, half.strided().transposed(), kBlock, block.col(0));
}

Plane filtered(const Plane& plane, const Spectrum& spectrum, float power, const Job& job) {
  constexpr int kInner = kBlock - 2 * kRim;
  const Eigen::ArrayXXf gains = block_gains(spectrum, power);
  const Padded<float> forward = cosine_transform(kBlock);
  const Padded<float> backward(kBlock, kBlock, forward.strided().transposed());
  const int rows = static_cast<int>(plane.rows());
  const int cols = static_cast<int>(plane.cols());
  std::vector<int> columns(cols + kBlock);
  for (int x = 0; x < std::ssize(columns); ++x) columns[x] = mirrored(x - kRim, cols);
  Plane result(rows, cols);
  job.for_each((rows + kInner - 1) / kInner, [&](Index band, int /*worker*/) {
    const int top = static_cast<int>(band) * kInner;
    Padded<float> block(kBlock, kBlock);
    Padded<float> half(kBlock, kBlock);
    for (int left = 0; left < cols; left += kInner) {
      for (int y = 0; y < kBlock; ++y) {
        const auto row = plane.row(mirrored(top - kRim + y, rows));
        for (int x = 0; x < kBlock; ++x) block(x, y) = row(columns[left + x]);
      }
      transform_block(forward, block, half);
      for (int k = 0; k < kBlock; ++k) Eigen::ArrayXf::Map(block.col(k), kBlock) *= gains.col(k);
      transform_block(backward, block, half);
      for (int y = 0; y < std::min(kInner, rows - top); ++y) {
        std::copy_n(&block(kRim, kRim + y), std::min(kInner, cols - left), &result(top + y, left));
      }
    }
  });
  return result;
}

Planes read_samples(const Picture& picture, Rect part, const NoiseModel& model) {
  return picture.read(part, {model.origin, model.sigma, kFarthest});
}

/// From the mean of stabilised samples to the mean of the samples. The plain inverse would be too
/// low where the noise grows with brightness.
Curve unbiased_inverse(const Curve& stabiliser) {
  const Curve inverse{stabiliser.ys, stabiliser.xs};
  Curve unbiased = inverse;
  for (std::size_t i = 0; i < inverse.xs.size(); ++i) {
    unbiased.ys[i] = (inverse(inverse.xs[i] - 1) + inverse(inverse.xs[i] + 1)) / 2;
  }
  // A last stretch without a correction, which would grow if it were extrapolated.
  for (const bool front : {true, false}) {
    const float x = front ? inverse.xs.front() - 1 : inverse.xs.back() + 1;
    for (const float beyond : {0.0F, front ? -kFarthest : kFarthest}) {
      unbiased.xs.insert(front ? unbiased.xs.begin() : unbiased.xs.end(), x + beyond);
      unbiased.ys.insert(front ? unbiased.ys.begin() : unbiased.ys.end(), inverse(x + beyond));
    }
  }
  return unbiased;
}

/// From the mean of clipped samples to the value that they had before the noise.
Curve unclipping(const NoiseModel& model) {
  const auto in_units = [&](std::optional<double> limit, double none) {
    return limit ? std::clamp<double>((*limit - model.origin) / model.sigma, -kFarthest, kFarthest)
                 : none;
  };
  const double low = in_units(model.limits.low, -kFarthest);
  const double high = in_units(model.limits.high, kFarthest);
  // What clipping adds to the mean, at a distance from the limit.
  const auto lift = [](double t) {
    using std::numbers::sqrt2;
    return std::exp(-t * t / 2) * std::numbers::inv_sqrtpi / sqrt2 - t * std::erfc(t / sqrt2) / 2;
  };
  std::vector<double> values;
  for (const double distance : {0.0, 0.4, 0.9, 1.45, 2.2, 3.5}) {
    if (2 * distance >= high - low) break;
    values.insert(values.end(), {low + distance, high - distance});
  }
  std::ranges::sort(values);
  Curve curve{{static_cast<float>(low - 1)}, {static_cast<float>(low)}};
  for (const double value : values) {
    curve.xs.push_back(static_cast<float>(value + lift(value - low) - lift(high - value)));
    curve.ys.push_back(static_cast<float>(value));
  }
  curve.xs.push_back(static_cast<float>(high + 1));
  curve.ys.push_back(static_cast<float>(high));
  return curve;
}

}  // namespace

Planes read_whitened(const Picture& picture, Rect part, const NoiseModel& model, const Job& job) {
  Planes planes(picture.planes());
  for (Plane& plane : planes) plane.resize(part.height, part.width);
  for_each_band(part.height, job.part(0, 0), [&](int top, int height) {
    Planes band = read_samples(picture, {part.x, part.y + top, part.width, height}, model);
    for (std::size_t c = 0; c < model.stabilisers.size(); ++c) model.stabilisers[c].apply(band[c]);
    change_colours(band);
    for (std::size_t c = 0; c < band.size(); ++c) planes[c].middleRows(top, height) = band[c];
  });
  for (std::size_t c = 0; c < model.spectra.size(); ++c) {
    planes[c] = filtered(planes[c], model.spectra[c], -1, job.part(0, 0));
  }
  job.report(1);
  return planes;
}

void subtract_noise(const Picture& picture, Rect section, Planes noise, Rect part,
                    const NoiseModel& model, double share, const Job& job) {
  for (std::size_t c = 0; c < model.spectra.size(); ++c) {
    noise[c] = filtered(noise[c], model.spectra[c], 1, job.part(0, 0));
  }
  std::vector<Curve> restorers;
  for (const Curve& stabiliser : model.stabilisers)
    restorers.push_back(unbiased_inverse(stabiliser));
  if (model.limits.low || model.limits.high) restorers.assign(noise.size(), unclipping(model));
  for_each_band(section.height, job, [&](int top, int height) {
    const Rect rows{section.x, section.y + top, section.width, height};
    Planes amounts;
    for (const Plane& plane : noise) {
      amounts.emplace_back(plane.block(rows.y - part.y, rows.x - part.x, height, rows.width));
    }
    change_colours(amounts, true);
    const Planes samples = restorers.empty() ? Planes() : read_samples(picture, rows, model);
    for (std::size_t c = 0; c < restorers.size(); ++c) {
      Plane clean = samples[c];
      if (!model.stabilisers.empty()) model.stabilisers[c].apply(clean);
      clean -= amounts[c];
      restorers[c].apply(clean);
      amounts[c] = samples[c] - clean;
    }
    picture.subtract(rows.x, rows.y, amounts, share * model.sigma);
  });
}

}  // namespace atomsmith
