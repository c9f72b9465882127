#include "learning/updates/recursive_least_squares.h"

#include <cmath>
#include <limits>
#include <numeric>

#include "learning/engine/batches.h"
#include "learning/updates/coding_pass.h"
#include "simd/eigen.h"

namespace atomsmith::learning {

using Eigen::placeholders::all;

template <class T>
RecursiveLeastSquares<T>::RecursiveLeastSquares(const Training<T>& training,
                                                const RlsOptions& options, const RlsState<T>& start)
    : training_(training),
      options_(options),
      seen_(training.state.seen),
      position_(training.plan.atoms) {
  const Index atoms = training.plan.atoms;
  std::iota(position_.begin(), position_.end(), 0);
  inverse_.columns.reset(atoms, atoms + inverse_.kMostDeferred);
  inverse_.diagonal.resize(simd::padded<T>(atoms));
  auto first = view(inverse_.columns).leftCols(atoms);
  if (start.inverse.size() > 0) {
    first = start.inverse;
  } else {
    first.diagonal().setConstant(options.literal ? 1 : 1 / training.state.energy);
  }
  apply_deferred(inverse_);
}

template <class T>
double RecursiveLeastSquares<T>::forgetting() const {
  const RlsOptions& options = options_;
  // A block of s atoms has more to estimate than one atom, so its memory is longer.
  const auto size = static_cast<double>(std::max<Index>(training_.plan.block_size, 1));
  const double one_minus_lambda =
      1 - options.forgetting.value_or(1 - 0.01 / (size * std::sqrt(size)));
  const double done =
      seen_ / (options.schedule_signals ? *options.schedule_signals : training_.expected_signals);
  const double left = std::max(1 - done, 0.0);
  switch (options.schedule) {
    case Schedule::kConstant:
      return 1 - one_minus_lambda;
    case Schedule::kLinear:
      return 1 - one_minus_lambda * left;
    case Schedule::kQuadratic:
      return 1 - one_minus_lambda * left * left;
    case Schedule::kCubic:
      return 1 - one_minus_lambda * left * left * left;
    case Schedule::kHyperbolic:
      return 1 - one_minus_lambda / (1 + 10 * done);
    case Schedule::kExponential:
      return 1 - one_minus_lambda * std::exp2(-10 * done);
  }
  return 1;
}

template <class T>
void RecursiveLeastSquares<T>::reorder(const std::vector<int>& atom_at) {
  std::vector<int> from(atom_at.size());
  for (std::size_t k = 0; k < from.size(); ++k) from[k] = position_[atom_at[k]];
  if (std::ranges::is_sorted(from)) return;
  apply_deferred(inverse_);
  auto inverse = view(inverse_.columns).leftCols(std::ssize(from));
  inverse = Matrix<T>(inverse(from, from));
  apply_deferred(inverse_);
  for (int k = 0; k < std::ssize(from); ++k) position_[atom_at[k]] = k;
}

template <class T>
void RecursiveLeastSquares<T>::learn(const Batch<T>& signals, const Job& job) {
  State<T>& state = training_.state;
  const Rule& rule = training_.plan.rule;
  coding::PreparedDictionary<T> atoms = rule.prepare<T>(state.dictionary, state.blocks);
  const auto pursuit = rule.pursuit(atoms);
  reorder(atoms.layout.atom_at);
  // Entries of C for unused atoms grow as λ⁻ⁿ, until one signal can throw such an atom anywhere.
  const T ceiling = options_.literal ? std::numeric_limits<T>::max() : 4 / state.energy;
  const Index report_every =
      1 + (1 << 24) / (atoms.count() * (atoms.count() + atoms.length()) + 4096);

  Codes<T> code;
  std::vector<int> positions;
  Vector<T> residual(signals.length);
  Index n = 0;
  pursuit->poll = [&] { job.report(static_cast<double>(n) / signals.count); };
  for (; n < signals.count; ++n, ++seen_) {
    const Batch<T> signal = signals.slice(n, 1);
    coding::clear(code);
    (void)pursuit->code(signal, code);

    positions.clear();
    for (const int atom : code.indices) positions.push_back(position_[atom]);
    for (Index m = 0; m < signals.length; ++m) {
      const T* row = atoms.transposed.col(m);
      T entry = signal.data[m];
      for (std::size_t t = 0; t < positions.size(); ++t)
        entry -= row[positions[t]] * code.values[t];
      residual[m] = std::isnan(signal.data[m]) ? 0 : entry;
    }
    const T error = residual.squaredNorm();
    count_into(state.tally, signal, code, &error);

    rls_step<T>({residual.data(), positions, code.values.data(), static_cast<T>(forgetting()),
                 ceiling, training_.plan.nonnegative_atoms},
                inverse_, atoms.transposed);
    if (!positions.empty()) update_normalisation(atoms);
    if ((n + 1) % report_every == 0) job.report(static_cast<double>(n + 1) / signals.count);
  }
  state.dictionary(all, atoms.layout.atom_at) = view(atoms.transposed).transpose();
  job.report(1);
}

template <class T>
void RecursiveLeastSquares<T>::learn(Chunks<T>& signals, Index first, Index end, const Job& job) {
  for_each_batch(signals, first, end, job,
                 [&](const Batch<T>& batch, const Job& part) { learn(batch, part); });
}

template <class T>
RlsState<T> RecursiveLeastSquares<T>::normalise_and_save() {
  State<T>& state = training_.state;
  apply_deferred(inverse_);
  // Scaling the atoms, D ← DΓ, needs C ← ΓCΓ. A tiny atom is not scaled up, which would blow up its
  // part of C.
  const Vector<T> factors = state.dictionary.colwise().norm().cwiseMax(T{0.5}).cwiseInverse();
  Matrix<T> inverse = view(inverse_.columns)(position_, position_);
  for (Index k = 0; k < factors.size(); ++k) {
    state.dictionary.col(k) *= factors[k];
    inverse.col(k).array() *= factors.array() * factors[k];
  }
  return {std::move(inverse)};
}

template class RecursiveLeastSquares<float>;
template class RecursiveLeastSquares<double>;

}  // namespace atomsmith::learning
