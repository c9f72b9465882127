#include "learning/pass.h"

#include <numeric>

#include "kernels/eigen.h"

namespace atomsmith {

template <class T>
Pass<T>::Pass(const MatrixRef<T>& dictionary, const Rule& rule, std::span<const int> blocks,
              Tally* tally, Lens<T> lens)
    : lens_(std::move(lens)),
      coder_(lens_.apply(Batch<T>::of(dictionary), seen_).matrix(), rule, blocks),
      dictionary_(kernels::pad(dictionary)),
      tally_(tally) {}

template <class T>
double Pass<T>::add(const Batch<T>& signals, const Job& job, Sums<T>& sums) {
  sums.signals += static_cast<double>(signals.count);
  return run(signals, job, {.pull = &sums.pull, .gram = &sums.gram}, nullptr);
}

template <class T>
Codes<T> Pass<T>::code(const Batch<T>& signals, const Job& job, kernels::Padded<T>& residuals) {
  Codes<T> all = coder_.room_for(signals);
  residuals.reset(signals.length, signals.count);
  run(signals, job, {.residuals = residuals.col(0)}, &all);
  return all;
}

template <class T>
double Pass<T>::run(const Batch<T>& signals, const Job& job, kernels::ResidualOutputs<T> outputs,
                    Codes<T>* all) {
  if (!signals.masked) coder_.expect(signals.count, job);
  if (tally_ != nullptr && std::ssize(tally_->uses) < dictionary_.cols()) {
    tally_->uses.resize(dictionary_.cols());
  }
  std::vector<T> errors;
  double error = 0;
  coder_.stream(lens_.apply(signals, seen_), job, [&](Index first, const Codes<T>& codes) {
    const Batch<T> part = signals.slice(first, codes.count());
    errors.resize(part.count);
    outputs.errors = errors.data();
    kernels::sum_residuals(dictionary_, part, codes, outputs);
    if (outputs.residuals != nullptr) outputs.residuals += part.count * dictionary_.stride();
    if (tally_ != nullptr) count_into(*tally_, part, codes, errors.data());
    if (all != nullptr) append(*all, codes);
    error = std::accumulate(errors.begin(), errors.end(), error);
  });
  return error;
}

template <class T>
Sums<T> sum_over(const Training<T>& training, Chunks<T>& signals, Index count, const Job& job,
                 Tally* tally) {
  Pass<T> pass(training.state.dictionary, training.plan.rule, training.state.blocks, tally);
  Sums<T> sums(training.plan.length, training.plan.atoms);
  for_each_batch(signals, 0, count, job,
                 [&](const Batch<T>& batch, const Job& part) { pass.add(batch, part, sums); });
  return sums;
}

template <class T>
void count_into(Tally& tally, const Batch<T>& signals, const Codes<T>& codes, const T* errors) {
  tally.signals += static_cast<double>(signals.count);
  tally.values += static_cast<double>(signals.count) * signals.length;
  if (signals.masked) tally.values -= signals.matrix().array().isNaN().count();
  tally.squared_error = std::accumulate(errors, errors + signals.count, tally.squared_error);
  for (const int atom : codes.indices) ++tally.uses[atom];
}

template class Pass<float>;
template class Pass<double>;
template Sums<float> sum_over(const Training<float>&, Chunks<float>&, Index, const Job&, Tally*);
template Sums<double> sum_over(const Training<double>&, Chunks<double>&, Index, const Job&, Tally*);
template void count_into(Tally&, const Batch<float>&, const Codes<float>&, const float*);
template void count_into(Tally&, const Batch<double>&, const Codes<double>&, const double*);

}  // namespace atomsmith
