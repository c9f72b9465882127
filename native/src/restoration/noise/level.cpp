#include "restoration/noise/level.h"

#include <Eigen/Cholesky>
#include <algorithm>
#include <cmath>

#include "base/quantile.h"

namespace atomsmith::restoration {
namespace {

using Eigen::ArrayXf;

constexpr Index kKnots = 10;
constexpr int kRounds = 5;

/// Knots that crowd towards black, where photon noise changes fastest.
class Knots {
 public:
  Knots(const ArrayXf& brightness, float deviation)
      : black_(brightness.minCoeff()),
        range_(std::max(quantile(brightness, 0.999) - black_, deviation / 8) +
               1e-4F * std::abs(black_)),
        offset_(range_ / 100 + deviation / 8) {}

  [[nodiscard]] float brightness(Index knot) const {
    return black_ + range_ * std::pow(static_cast<float>(knot) / (kKnots - 1), 2.0F);
  }

  /// The distance to the next knot, in log brightness.
  [[nodiscard]] double spacing(Index knot) const {
    const auto above_black = [&](Index k) { return brightness(k) - black_ + offset_; };
    return std::max(std::log(above_black(knot + 1) / above_black(knot)), 1e-3F);
  }

  /// Where brightnesses fall among the knots, from 0 to just below the last.
  [[nodiscard]] ArrayXf places(const ArrayXf& brightness) const {
    return ((brightness - black_) / range_).sqrt().min(0.9999F) * (kKnots - 1);
  }

 private:
  float black_;
  float range_;
  float offset_;
};

/// Penalised least squares for the values at the knots, followed by the weights of the monomials.
class Regression {
 public:
  Regression(const Knots& knots, const ArrayXf& brightness, const Matrix<float>& monomials,
             const LevelPrior& prior)
      : places_(knots.places(brightness)), monomials_(monomials.transpose()), prior_(prior) {
    const auto slope = [&](Index knot) {
      Eigen::VectorXd row = Eigen::VectorXd::Zero(size_);
      row.segment<2>(knot) << -1, 1;
      return Eigen::VectorXd(row / knots.spacing(knot));
    };
    const auto penalise = [&](const Eigen::VectorXd& row, double weight) {
      penalty_ += weight * row.lazyProduct(row.transpose());
    };
    for (Index k = 0; k + 1 < kKnots; ++k) {
      penalise(slope(k), prior.flatness * knots.spacing(k));
      if (k > 0) penalise(slope(k) - slope(k - 1), prior.stiffness / knots.spacing(k));
    }
  }

  [[nodiscard]] ArrayXf at_knots() const { return solution_.head(kKnots); }
  [[nodiscard]] Vector<float> shading() const { return solution_.tail(terms_); }

  /// Returns the fitted values.
  ArrayXf fit(const ArrayXf& values, const ArrayXf& weights) {
    Eigen::MatrixXd normal = penalty_;
    Eigen::VectorXd right = Eigen::VectorXd::Zero(size_);
    // Reweighted like this, the ridge is a penalty on the logarithm: it drops a weak shading
    // altogether, and hardly shrinks a strong one.
    normal.diagonal().tail(terms_).array() +=
        prior_.shading_cost / (prior_.shading_floor + shading_variance_);
    const double total = weights.sum();
    for (Index n = 0; n < values.size(); ++n) add(n, values(n), weights(n) / total, normal, right);
    solution_ = normal.ldlt().solve(right).cast<float>();
    const ArrayXf shade = monomials_.transpose().lazyProduct(shading());
    shading_variance_ = shade.square().mean();
    return shade + places_.unaryExpr([&](float place) {
      const auto knot = static_cast<Index>(place);
      return solution_(knot) +
             (place - std::floor(place)) * (solution_(knot + 1) - solution_(knot));
    });
  }

 private:
  /// A block's share of the lower triangle of the normal equations. It touches two knots.
  void add(Index n, double value, double weight, Eigen::MatrixXd& normal,
           Eigen::VectorXd& right) const {
    const auto knot = static_cast<Index>(places_(n));
    const double upper = places_(n) - static_cast<double>(knot);
    const auto place = [&](Index i) { return i < 2 ? knot + i : kKnots + i - 2; };
    const auto entry = [&](Index i) {
      return i == 0 ? 1 - upper : i == 1 ? upper : monomials_(i - 2, n);
    };
    for (Index j = 0; j < terms_ + 2; ++j) {
      const double weighted = weight * entry(j);
      right(place(j)) += weighted * value;
      for (Index i = j; i < terms_ + 2; ++i) normal(place(i), place(j)) += weighted * entry(i);
    }
  }

  ArrayXf places_;
  Matrix<float> monomials_;
  const LevelPrior& prior_;
  Index terms_ = monomials_.rows();
  Index size_ = kKnots + terms_;
  Eigen::MatrixXd penalty_ = Eigen::MatrixXd::Zero(size_, size_);
  Vector<float> solution_;
  float shading_variance_ = 1;
};

/// Matched filters for the energy of a block's noise and of its texture, from the spectrum s of the
/// flatter blocks and the spectrum t of most: s/t², and 1/s − 1/t.
std::pair<Band, Band> matched_bands(const Coefficients& blocks, float least_variance,
                                    float spectral_floor) {
  const ArrayXf activity = energies(blocks, diagonals(1, 14));
  const Band flat = mean_spectrum(lowest_share(blocks, activity, 0.3)) + least_variance;
  const float floor = spectral_floor * (flat * diagonals(3, 14)).sum();
  const Band most = (mean_spectrum(lowest_share(blocks, activity, 0.9)) + floor).max(flat + floor);
  const Band noise = diagonals(3, 14) * flat / most.square();
  const Band texture = diagonals(2, 6) * (1.1F / (flat + floor) - 1 / most);
  return {noise / noise.sum(), texture / texture.sum()};
}

/// 1 at 0, and a quarter at 1.
ArrayXf tapered(const ArrayXf& excess) { return (1 + excess.square()).square().inverse(); }

Curve curve_through(const Knots& knots, const ArrayXf& variances, float highest) {
  const float black = knots.brightness(0);
  const float top = knots.brightness(kKnots - 1);
  Curve curve;
  curve.add(2 * black - top, std::sqrt(variances(0)));
  for (Index k = 0; k < kKnots; ++k) curve.add(knots.brightness(k), std::sqrt(variances(k)));
  const float photon = photon_size(curve);
  for (float span = top - black; photon > 0 && curve.xs.back() < highest;) {
    span *= 3;
    curve.add(black + span, std::sqrt(variances(kKnots - 1) + photon * (black + span - top)));
  }
  curve.add(2 * curve.xs.back() - black, curve.ys.back());
  return curve;
}

}  // namespace

Level fit_level(const Coefficients& blocks, const ArrayXf& brightness,
                const Matrix<float>& monomials, float least_variance, float highest,
                const LevelPrior& prior) {
  const auto [noise_band, texture_band] =
      matched_bands(blocks, least_variance, prior.spectral_floor);
  const ArrayXf fine = (energies(blocks, noise_band) + least_variance).log();
  const ArrayXf slopes = (energies(blocks, texture_band) + least_variance).log() - fine;
  const ArrayXf texture = (slopes - quantile(slopes, 0.3)).max(0);
  const ArrayXf logs = fine - prior.texture_bias * texture;
  const ArrayXf trust = tapered(texture / prior.texture_scale);

  const Knots knots(brightness, std::exp(quantile(fine, 0.5) / 2));
  Regression regression(knots, brightness, monomials, prior);
  ArrayXf fitted = regression.fit(logs, trust);
  for (int round = 1; round < kRounds; ++round) {
    const ArrayXf residuals = logs - fitted;
    const float below = (trust * residuals.min(0).square()).sum() / trust.sum();
    const float tail = prior.tail * std::clamp(std::sqrt(2 * below), 0.15F, 1.0F);
    fitted = regression.fit(fitted + residuals.min(1.5F).exp() - 1,
                            trust * tapered(residuals.max(0) / tail));
  }
  const ArrayXf variances = regression.at_knots().min(fine.maxCoeff()).exp().max(least_variance);
  return {curve_through(knots, variances, highest), regression.shading() / 2};
}

float photon_size(const Curve& by_brightness) {
  // The first point lies below black, and the brightest knots may be close to saturation.
  constexpr Index kBlack = 1;
  constexpr Index kBright = kBlack + 2 * kKnots / 3;
  const auto& [xs, ys] = by_brightness;
  const float rise = ys[kBright] * ys[kBright] - ys[kBlack] * ys[kBlack];
  return std::max(rise, 0.0F) / (xs[kBright] - xs[kBlack]);
}

}  // namespace atomsmith::restoration
