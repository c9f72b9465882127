#include "coding/stable/stable_fit.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <tuple>
#include <utility>

#include "simd/eigen.h"
#include "simd/product.h"

namespace atomsmith::coding {

using Values = StableFit::Values;

StableFit::StableFit(const simd::Padded<double>& transposed, const Values& signal, double l2,
                     std::function<void(double)> spend)
    : transposed_(transposed),
      l2_(l2),
      spend_(std::move(spend)),
      signal_(Values::Zero(signal.size() + (l2 > 0 ? transposed.rows() : 0))) {
  signal_.head(signal.size()) = signal;
  residual_ = signal_;
}

Values StableFit::column_of(int atom) const {
  Values column = Values::Zero(signal_.size());
  column.head(transposed_.cols()) = view(transposed_).row(atom);
  if (l2_ > 0) column[transposed_.cols() + atom] = std::sqrt(l2_);
  return column;
}

Values StableFit::correlate(const simd::Padded<double>& a, const Values& values) const {
  spend_(static_cast<double>(a.rows()) * a.cols());
  simd::Padded<double> products(a.rows(), 1);
  simd::multiply(a, {values.data(), 1, values.size()}, 1, products.col(0));
  for (const Term& term : terms_) products(term.atom, 0) = 0;
  return view(products);
}

bool StableFit::join(Term term) {
  spend_(16.0 * size() * signal_.size());
  if (!qr_.append(column_of(term.atom))) return false;
  terms_.push_back(term);
  return true;
}

double StableFit::advance(const Values& direction, double most) {
  Index leaving = -1;
  for (Index t = 0; t < size(); ++t) {
    const double speed = -direction[t] * terms_[t].sign;
    const double distance = std::max(terms_[t].weight * terms_[t].sign, 0.0);
    if (speed > 0 && speed * most > distance)
      std::tie(most, leaving) = std::pair(distance / speed, t);
  }
  if (std::isinf(most)) return most;
  for (Index t = 0; t < size(); ++t) terms_[t].weight += most * direction[t];
  if (leaving >= 0) {
    qr_.remove(leaving);
    terms_.erase(terms_.begin() + leaving);
  }
  return most;
}

bool StableFit::exchange(Term term) {
  const Values blend = qr_.solve(qr_.q_transposed_times(column_of(term.atom)));
  term.weight = term.sign * advance(-term.sign * blend, std::numeric_limits<double>::infinity());
  return std::isfinite(term.weight) && join(term);
}

void StableFit::refit(double lambda) {
  for (Index before = -1; std::exchange(before, size()) != size();) {
    spend_(8.0 * size() * signal_.size());
    Values signs(size());
    Values weights(size());
    for (Index t = 0; t < size(); ++t)
      std::tie(signs[t], weights[t]) = std::pair(terms_[t].sign, terms_[t].weight);
    // The minimiser solves R·w = Qᵀx − λ·R⁻ᵀ·signs.
    const Values fitted = qr_.q_transposed_times(signal_) - lambda * qr_.solve_transposed(signs);
    residual_ = qr_.less_q_times(signal_, fitted);
    advance(qr_.solve(fitted) - weights, 1);
  }
}

}  // namespace atomsmith::coding
