#include "learning/contest.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <numeric>

#include "base/quantile.h"
#include "coding/batch_coder.h"
#include "coding/codes.h"
#include "kernels/eigen.h"
#include "kernels/residuals.h"

namespace atomsmith {

namespace {

/// What the stop rule would pay in squared error to be rid of code n.
template <class T>
double price(const Rule& rule, Index length, const Codes<T>& codes, Index n) {
  const auto& limits = rule.limits;
  // Under a residual bound, an atom is worth about what it would take from noise at the bound.
  const double each = limits.penalty + 8 * limits.residual * limits.residual / length;
  double total = each * (codes.indptr[n + 1] - codes.indptr[n]);
  if (rule.coder == Coder::kLasso) {
    for_each_entry(codes, n, [&](Index, double weight) {
      total += 2 * limits.l1 * std::abs(weight) + limits.l2 * weight * weight;
    });
  }
  return total;
}

template <class T>
class Jury {
 public:
  Jury(const MatrixRef<T>& atoms, const Rule& rule, const Batch<T>& signals, const Job& job)
      : rule_(rule),
        signals_(signals),
        coder_(atoms, rule),
        pursuit_(coder_.pursuit()),
        dictionary_(kernels::pad(atoms)),
        users_(atoms.cols()),
        codes_(coder_.code(signals, job)) {
    costs_ = costs_of(signals);
    median_error_ = quantile(errors_, 0.5);
    for (int n = 0; n < signals.count; ++n) {
      for_each_entry(codes_, n, [&](Index atom, T) { users_[atom].push_back(n); });
    }
  }

  /// How much the cost would rise without the atom, judging by at most `sample` of its users.
  double worth(Index atom, Index sample) {
    const std::span<const int> users = users_[atom];
    if (users.empty()) return 0;
    const auto asked = users.first(std::min(sample, std::ssize(users)));
    coder_.set_hidden(atom, true);
    const std::vector<double> costs = recode(asked);
    coder_.set_hidden(atom, false);
    double rise = 0;
    for (std::size_t i = 0; i < asked.size(); ++i) rise += costs[i] - costs_[asked[i]];
    return rise * static_cast<double>(users.size()) / static_cast<double>(asked.size());
  }

  void drop(Index atom) {
    coder_.set_hidden(atom, true);
    const std::vector<int> users = std::move(users_[atom]);
    const std::vector<double> costs = recode(users);
    for (Index i = 0; i < std::ssize(users); ++i) {
      costs_[users[i]] = costs[i];
      for_each_entry(codes_, i, [&](Index other, T) {
        if (std::ranges::count(users_[other], users[i]) == 0) users_[other].push_back(users[i]);
      });
    }
  }

  [[nodiscard]] double mean_cost() const {
    return std::accumulate(costs_.begin(), costs_.end(), 0.0) / static_cast<double>(costs_.size());
  }

  [[nodiscard]] double median_error() const { return median_error_; }

  /// The signals of the highest cost.
  [[nodiscard]] std::vector<int> worst_served(Index count) const {
    std::vector<int> order(costs_.size());
    std::iota(order.begin(), order.end(), 0);
    const auto end = order.begin() + std::min(count, std::ssize(order));
    std::ranges::partial_sort(order, end, std::greater(),
                              [&](int n) { return std::pair(costs_[n], n); });
    return {order.begin(), end};
  }

 private:
  std::vector<double> recode(std::span<const int> chosen) {
    signals_.gather(chosen, drawn_);
    const Batch<T> batch = Batch<T>::of(drawn_, signals_.masked);
    clear(codes_);
    (void)pursuit_->code(batch, codes_);
    return costs_of(batch);
  }

  /// For the latest codes.
  std::vector<double> costs_of(const Batch<T>& batch) {
    errors_.resize(batch.count);
    kernels::sum_residuals(dictionary_, batch, codes_, {.errors = errors_.data()});
    std::vector<double> costs(batch.count);
    for (Index n = 0; n < batch.count; ++n)
      costs[n] = errors_[n] + price(rule_, batch.length, codes_, n);
    return costs;
  }

  const Rule& rule_;
  Batch<T> signals_;
  BatchCoder<T> coder_;
  std::unique_ptr<kernels::Pursuit<T>> pursuit_;
  kernels::Padded<T> dictionary_;
  std::vector<std::vector<int>> users_;
  std::vector<double> costs_;
  double median_error_ = 0;
  std::vector<T> errors_;
  Matrix<T> drawn_;
  Codes<T> codes_;
};

}  // namespace

template <class T>
Contest hold_contest(const MatrixRef<T>& atoms, const Rule& rule, const Batch<T>& signals,
                     Index count, const Job& job) {
  constexpr Index kGlance = 8;  // Users that give a first idea of an atom's worth.
  Jury<T> jury(atoms, rule, signals, job.part(0, 0.5));
  std::vector<double> worth(atoms.cols());
  job.part(0.5, 1).alone().for_each(
      atoms.cols(), [&](Index atom, int) { worth[atom] = jury.worth(atom, kGlance); });

  // An atom loses only on a full hearing since the last one went, which may have raised its worth.
  Contest contest;
  std::vector<Index> heard_after(atoms.cols(), -1);
  while (std::ssize(contest.losers) < count) {
    const auto atom = static_cast<int>(std::ranges::min_element(worth) - worth.begin());
    if (std::exchange(heard_after[atom], std::ssize(contest.losers)) < std::ssize(contest.losers)) {
      worth[atom] = jury.worth(atom, signals.count);
      job.report(1);
    } else {
      jury.drop(atom);
      worth[atom] = std::numeric_limits<double>::infinity();
      contest.losers.push_back(atom);
    }
  }
  contest.cost = jury.mean_cost();
  contest.noise = jury.median_error() / static_cast<double>(signals.length);
  contest.worst_served = jury.worst_served(count);
  return contest;
}

template Contest hold_contest(const MatrixRef<float>&, const Rule&, const Batch<float>&, Index,
                              const Job&);
template Contest hold_contest(const MatrixRef<double>&, const Rule&, const Batch<double>&, Index,
                              const Job&);

}  // namespace atomsmith
