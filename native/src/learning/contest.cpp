#include "learning/contest.h"

#include <algorithm>
#include <cmath>
#include <iterator>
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

/// It judges blocks, numbered as in the coder's layout. Without a structure, each atom is a block.
template <class T>
class Jury {
 public:
  Jury(const MatrixRef<T>& atoms, const Rule& rule, std::span<const int> blocks,
       const Batch<T>& signals, const Job& job)
      : rule_(rule),
        signals_(signals),
        coder_(atoms, rule, blocks),
        pursuit_(coder_.pursuit()),
        dictionary_(kernels::pad(atoms)),
        members_(kernels::blocks_by_size(atoms.cols(), blocks)),
        block_of_(atoms.cols()),
        users_(members_.size()),
        codes_(coder_.code(signals, job)) {
    costs_ = costs_of(signals);
    median_error_ = quantile(errors_, 0.5);
    for (int block = 0; block < size(); ++block) {
      for (const int atom : members_[block]) block_of_[atom] = block;
    }
    for (int n = 0; n < signals.count; ++n) {
      for_each_entry(codes_, n, [&](Index atom, T) {
        std::vector<int>& users = users_[block_of_[atom]];
        if (users.empty() || users.back() != n) users.push_back(n);
      });
    }
  }

  [[nodiscard]] Index size() const { return std::ssize(members_); }
  [[nodiscard]] const std::vector<int>& members(Index block) const { return members_[block]; }

  /// How much the cost would rise without the block, judging by at most `sample` of its users.
  double worth(Index block, Index sample) {
    const std::span<const int> users = users_[block];
    if (users.empty()) return 0;
    const auto asked = users.first(std::min(sample, std::ssize(users)));
    coder_.set_hidden(block, true);
    const std::vector<double> costs = recode(asked);
    coder_.set_hidden(block, false);
    double rise = 0;
    for (std::size_t i = 0; i < asked.size(); ++i) rise += costs[i] - costs_[asked[i]];
    return rise * static_cast<double>(users.size()) / static_cast<double>(asked.size());
  }

  void drop(Index block) {
    coder_.set_hidden(block, true);
    const std::vector<int> users = std::move(users_[block]);
    const std::vector<double> costs = recode(users);
    for (Index i = 0; i < std::ssize(users); ++i) {
      costs_[users[i]] = costs[i];
      for_each_entry(codes_, i, [&](Index other, T) {
        std::vector<int>& others = users_[block_of_[other]];
        if (std::ranges::count(others, users[i]) == 0) others.push_back(users[i]);
      });
    }
  }

  [[nodiscard]] double mean_cost() const {
    return std::accumulate(costs_.begin(), costs_.end(), 0.0) / static_cast<double>(costs_.size());
  }

  [[nodiscard]] double median_error() const { return median_error_; }

  [[nodiscard]] std::vector<int> by_falling_cost() const {
    std::vector<int> order(costs_.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::sort(order, std::greater(), [&](int n) { return std::pair(costs_[n], n); });
    return order;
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
  std::vector<std::vector<int>> members_;
  std::vector<int> block_of_;
  std::vector<std::vector<int>> users_;
  std::vector<double> costs_;
  double median_error_ = 0;
  std::vector<T> errors_;
  Matrix<T> drawn_;
  Codes<T> codes_;
};

}  // namespace

template <class T>
Contest hold_contest(const MatrixRef<T>& atoms, const Rule& rule, std::span<const int> blocks,
                     const Batch<T>& signals, Index count, const Job& job) {
  constexpr Index kGlance = 8;  // Users that give a first idea of a block's worth.
  Jury<T> jury(atoms, rule, blocks, signals, job.part(0, 0.5));
  std::vector<double> worth(jury.size());
  job.part(0.5, 1).alone().for_each(
      jury.size(), [&](Index block, int) { worth[block] = jury.worth(block, kGlance); });

  // A block loses only on a full hearing since the last one went, which may have raised its worth.
  Contest contest;
  std::vector<Index> heard_after(jury.size(), -1);
  for (Index dropped = 0; dropped < count;) {
    const Index block = std::ranges::min_element(worth) - worth.begin();
    if (std::exchange(heard_after[block], dropped) < dropped) {
      worth[block] = jury.worth(block, signals.count);
      job.report(1);
    } else {
      jury.drop(block);
      worth[block] = std::numeric_limits<double>::infinity();
      std::ranges::copy(jury.members(block), std::back_inserter(contest.losers));
      ++dropped;
    }
  }
  contest.cost = jury.mean_cost();
  contest.noise = jury.median_error() / static_cast<double>(signals.length);
  contest.worst_served = jury.by_falling_cost();
  return contest;
}

template Contest hold_contest(const MatrixRef<float>&, const Rule&, std::span<const int>,
                              const Batch<float>&, Index, const Job&);
template Contest hold_contest(const MatrixRef<double>&, const Rule&, std::span<const int>,
                              const Batch<double>&, Index, const Job&);

}  // namespace atomsmith
