#include "learning/recursion.h"

#include <cmath>
#include <limits>
#include <numeric>

#include "coding/batch_coder.h"
#include "kernels/eigen.h"
#include "learning/pass.h"

namespace atomsmith {

using Eigen::placeholders::all;

template <class T>
Recursion<T>::Recursion(const Training<T>& training)
    : training_(training), seen_(training.state.seen), position_(training.plan.atoms) {
  const Index atoms = training.plan.atoms;
  std::iota(position_.begin(), position_.end(), 0);
  inverse_.columns.reset(atoms, atoms + inverse_.kMostDeferred);
  inverse_.diagonal.resize(kernels::padded<T>(atoms));
  auto start = view(inverse_.columns).leftCols(atoms);
  if (training.state.inverse.size() > 0) {
    start = training.state.inverse;
  } else {
    start.diagonal().setConstant(training.options.literal ? 1 : 1 / training.state.energy);
  }
  settle(inverse_);
}

template <class T>
double Recursion<T>::forgetting() const {
  const LearnOptions& options = training_.options;
  // A block of s atoms has more to estimate than one atom, so its memory is longer.
  const auto size = static_cast<double>(std::max<Index>(training_.plan.block_size, 1));
  const double loss = 1 - options.forgetting.value_or(1 - 0.01 / (size * std::sqrt(size)));
  const double done =
      seen_ / (options.schedule_signals ? *options.schedule_signals : training_.span);
  const double left = std::max(1 - done, 0.0);
  switch (options.schedule) {
    case Schedule::kConstant:
      return 1 - loss;
    case Schedule::kLinear:
      return 1 - loss * left;
    case Schedule::kQuadratic:
      return 1 - loss * left * left;
    case Schedule::kCubic:
      return 1 - loss * left * left * left;
    case Schedule::kHyperbolic:
      return 1 - loss / (1 + 10 * done);
    case Schedule::kExponential:
      return 1 - loss * std::exp2(-10 * done);
  }
  return 1;
}

template <class T>
void Recursion<T>::reorder(const std::vector<int>& atom_at) {
  std::vector<int> from(atom_at.size());
  for (std::size_t k = 0; k < from.size(); ++k) from[k] = position_[atom_at[k]];
  if (std::ranges::is_sorted(from)) return;
  settle(inverse_);
  auto inverse = view(inverse_.columns).leftCols(std::ssize(from));
  inverse = Matrix<T>(inverse(from, from));
  settle(inverse_);
  for (int k = 0; k < std::ssize(from); ++k) position_[atom_at[k]] = k;
}

template <class T>
void Recursion<T>::learn(const Batch<T>& signals, const Job& job) {
  State<T>& state = training_.state;
  const Rule& rule = training_.plan.rule;
  kernels::Atoms<T> atoms = rule.prepare<T>(state.dictionary, state.blocks);
  const auto pursuit = rule.pursuit(atoms);
  reorder(atoms.layout.atom_at);
  // Entries of C for unused atoms grow as λ⁻ⁿ, until one signal can throw such an atom anywhere.
  const T ceiling = training_.options.literal ? std::numeric_limits<T>::max() : 4 / state.energy;
  const Index report_every =
      1 + (1 << 24) / (atoms.count() * (atoms.count() + atoms.length()) + 4096);

  Codes<T> code;
  std::vector<int> positions;
  Vector<T> residual(signals.length);
  for (Index n = 0; n < signals.count; ++n, ++seen_) {
    const Batch<T> signal = signals.slice(n, 1);
    clear(code);
    (void)pursuit->code(signal, code);

    positions.clear();
    for (const int atom : code.indices) positions.push_back(position_[atom]);
    for (Index m = 0; m < signals.length; ++m) {
      const T* row = atoms.transposed.col(m);
      T left = signal.data[m];
      for (std::size_t t = 0; t < positions.size(); ++t) left -= row[positions[t]] * code.values[t];
      residual[m] = std::isnan(signal.data[m]) ? 0 : left;
    }
    const T error = residual.squaredNorm();
    count_into(state.tally, signal, code, &error);

    kernels::rls_step<T>(
        {residual.data(), positions, code.values.data(), static_cast<T>(forgetting()), ceiling,
         training_.options.nonnegative_atoms},
        inverse_, atoms.transposed);
    if (!positions.empty()) measure(atoms);
    if ((n + 1) % report_every == 0) job.report(static_cast<double>(n + 1) / signals.count);
  }
  state.dictionary(all, atoms.layout.atom_at) = view(atoms.transposed).transpose();
  job.report(1);
}

template <class T>
void Recursion<T>::learn(Chunks<T>& signals, Index first, Index end, const Job& job) {
  for_each_batch(signals, first, end, job,
                 [&](const Batch<T>& batch, const Job& part) { learn(batch, part); });
}

template <class T>
void Recursion<T>::keep_for_stream() {
  State<T>& state = training_.state;
  settle(inverse_);
  // D ← DG needs C ← GCG. A tiny atom is not scaled up, which would blow up its part of C.
  const Vector<T> factors = state.dictionary.colwise().norm().cwiseMax(T{0.5}).cwiseInverse();
  state.inverse = view(inverse_.columns)(position_, position_);
  for (Index k = 0; k < factors.size(); ++k) {
    state.dictionary.col(k) *= factors[k];
    state.inverse.col(k).array() *= factors.array() * factors[k];
  }
}

template class Recursion<float>;
template class Recursion<double>;

}  // namespace atomsmith
