#include "learning/updates/coding_pass.h"

#include <numeric>

#include "learning/engine/batches.h"
#include "simd/eigen.h"

namespace atomsmith::learning {

template <class T>
CodingPass<T>::CodingPass(const MatrixRef<T>& dictionary, const Rule& rule,
                          std::span<const int> blocks, Tally* tally, PartialWhitening<T> whitening)
    : whitening_(std::move(whitening)),
      coder_(whitening_.apply(Batch<T>::of(dictionary), whitened_).matrix(), rule, blocks),
      dictionary_(simd::pad(dictionary)),
      tally_(tally) {}

template <class T>
double CodingPass<T>::add(const Batch<T>& signals, const Job& job, ResidualSums<T>& sums) {
  sums.signals += static_cast<double>(signals.count);
  return run(signals, job, {.correlation = &sums.correlation, .gram = &sums.gram}, nullptr);
}

template <class T>
Codes<T> CodingPass<T>::code(const Batch<T>& signals, const Job& job, Padded<T>& residuals) {
  Codes<T> all = coder_.reserve_codes(signals);
  residuals.reset(signals.length, signals.count);
  run(signals, job, {.residuals = residuals.col(0)}, &all);
  return all;
}

template <class T>
double CodingPass<T>::run(const Batch<T>& signals, const Job& job,
                          coding::ResidualOutputs<T> outputs, Codes<T>* all) {
  if (!signals.masked) coder_.prepare_gram(signals.count, job);
  if (tally_ != nullptr && std::ssize(tally_->uses) < dictionary_.cols()) {
    tally_->uses.resize(dictionary_.cols());
  }
  std::vector<T> errors;
  double error = 0;
  coder_.code_in_order(whitening_.apply(signals, whitened_), job,
                       [&](Index first, const Codes<T>& codes) {
                         const Batch<T> part = signals.slice(first, codes.count());
                         errors.resize(part.count);
                         outputs.errors = errors.data();
                         coding::sum_residuals(dictionary_, part, codes, outputs);
                         if (outputs.residuals != nullptr)
                           outputs.residuals += part.count * dictionary_.stride();
                         if (tally_ != nullptr) count_into(*tally_, part, codes, errors.data());
                         if (all != nullptr) coding::append(*all, codes);
                         error = std::accumulate(errors.begin(), errors.end(), error);
                       });
  return error;
}

template <class T>
ResidualSums<T> code_and_sum(const Training<T>& training, Chunks<T>& signals, Index count,
                             const Job& job, Tally* tally) {
  CodingPass<T> pass(training.state.dictionary, training.plan.rule, training.state.blocks, tally);
  ResidualSums<T> sums(training.plan.length, training.plan.atoms);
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

template class CodingPass<float>;
template class CodingPass<double>;
template ResidualSums<float> code_and_sum(const Training<float>&, Chunks<float>&, Index, const Job&,
                                          Tally*);
template ResidualSums<double> code_and_sum(const Training<double>&, Chunks<double>&, Index,
                                           const Job&, Tally*);
template void count_into(Tally&, const Batch<float>&, const Codes<float>&, const float*);
template void count_into(Tally&, const Batch<double>&, const Codes<double>&, const double*);

}  // namespace atomsmith::learning
