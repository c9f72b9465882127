#pragma once

#include "restoration/noise/blocks.h"
#include "restoration/noise/curve.h"

namespace atomsmith::restoration {

/// How `fit_level` weighs blocks, and what it expects of the result.
struct LevelPrior {
  float spectral_floor;  ///< Frequencies with less than this share of the mean power count less.
  float texture_scale;   ///< The texture at which a block's weight falls to a quarter.
  float texture_bias;    ///< How much a block's log variance rises with its texture.
  float tail;            ///< The excess at which it does so too, in deviations of the residuals.
  float stiffness;       ///< The penalty on the curvature of log variance over log brightness.
  float flatness;        ///< The penalty on its slope.
  float shading_cost;    ///< The penalty on log(shading_floor + the variance of the shading).
  float shading_floor;
};

/// How the deviation of the noise changes over a picture, up to a factor.
struct Level {
  Curve by_brightness;
  Vector<float> shading;  ///< The weights of the monomials in the log deviation.
};

/// Fits log E[energy] = f(brightness) + shading·monomials to the fine energy of blocks, with f a
/// penalised polyline: a gamma regression with a log link, by iteratively reweighted least squares.
/// Texture only ever adds energy, and is coarser than noise. So a block counts less the further it
/// lies above the fit, and the more its spectrum slopes compared with the flattest blocks.
///
/// No variance is below `least_variance`. The curve reaches up to `highest`, as photon noise does.
Level fit_level(const Coefficients& blocks, const Eigen::ArrayXf& brightness,
                const Matrix<float>& monomials, float least_variance, float highest,
                const LevelPrior& prior);

/// The slope of the variance over brightness, if it rises, for a curve from `fit_level`.
float photon_size(const Curve& by_brightness);

}  // namespace atomsmith::restoration
