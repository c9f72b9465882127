#include "learning/auto/backward_elimination.h"

#include <algorithm>
#include <cmath>
#include <iterator>
#include <limits>
#include <numeric>

#include "base/quantile.h"
#include "coding/batch_coder.h"
#include "coding/codes.h"
#include "coding/residuals.h"
#include "simd/eigen.h"

namespace atomsmith::learning {
namespace {

/// The utilities of blocks, which are numbered as in the coder's layout. Without a structure, each
/// atom is a block.
template <class T>
class Utilities {
 public:
  Utilities(const MatrixRef<T>& atoms, const Rule& rule, std::span<const int> blocks,
            const Batch<T>& signals, const Job& job)
      : rule_(rule),
        signals_(signals),
        coder_(atoms, rule, blocks),
        pursuit_(coder_.pursuit()),
        dictionary_(simd::pad(atoms)),
        members_(coding::blocks_by_size(atoms.cols(), blocks)),
        block_of_(atoms.cols()),
        users_(members_.size()),
        codes_(coder_.code(signals, job)) {
    costs_ = costs_of(signals);
    median_error_ = quantile(errors_, 0.5);
    for (int block = 0; block < size(); ++block) {
      for (const int atom : members_[block]) block_of_[atom] = block;
    }
    for (int n = 0; n < signals.count; ++n) {
      coding::for_each_entry(codes_, n, [&](Index atom, T) {
        std::vector<int>& users = users_[block_of_[atom]];
        if (users.empty() || users.back() != n) users.push_back(n);
      });
    }
  }

  [[nodiscard]] Index size() const { return std::ssize(members_); }
  [[nodiscard]] const std::vector<int>& members(Index block) const { return members_[block]; }

  /// How much the cost would rise without the block, estimated from at most `sample` of its users.
  double measure(Index block, Index sample) {
    const std::span<const int> users = users_[block];
    if (users.empty()) return 0;
    const auto some = users.first(std::min(sample, std::ssize(users)));
    coder_.set_hidden(block, true);
    const std::vector<double> costs = recode(some);
    coder_.set_hidden(block, false);
    double rise = 0;
    double largest = 0;
    for (std::size_t i = 0; i < some.size(); ++i) {
      rise += costs[i] - costs_[some[i]];
      largest = std::max(largest, costs[i] - costs_[some[i]]);
    }
    // What an atom does for one signal alone, it will not do for unseen ones.
    if (some.size() == users.size()) rise -= 0.9 * largest;
    return rise * static_cast<double>(users.size()) / static_cast<double>(some.size());
  }

  void prune(Index block) {
    coder_.set_hidden(block, true);
    const std::vector<int> users = std::move(users_[block]);
    const std::vector<double> costs = recode(users);
    for (Index i = 0; i < std::ssize(users); ++i) {
      costs_[users[i]] = costs[i];
      coding::for_each_entry(codes_, i, [&](Index other, T) {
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
    coding::clear(codes_);
    (void)pursuit_->code(batch, codes_);
    return costs_of(batch);
  }

  /// For the latest codes.
  std::vector<double> costs_of(const Batch<T>& batch) {
    errors_.resize(batch.count);
    coding::sum_residuals(dictionary_, batch, codes_, {.errors = errors_.data()});
    std::vector<double> costs(batch.count);
    for (Index n = 0; n < batch.count; ++n)
      costs[n] = errors_[n] + penalty_of(rule_, batch.length, codes_, n);
    return costs;
  }

  const Rule& rule_;
  Batch<T> signals_;
  coding::BatchCoder<T> coder_;
  std::unique_ptr<coding::Pursuit<T>> pursuit_;
  Padded<T> dictionary_;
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
Pruning backward_elimination(const MatrixRef<T>& atoms, const Rule& rule,
                             std::span<const int> blocks, const Batch<T>& signals, Index count,
                             const Job& job) {
  constexpr Index kFewUsers = 8;  // Users that give a first idea of a block's utility.
  Utilities<T> utilities(atoms, rule, blocks, signals, job.part(0, 0.5));
  std::vector<double> utility(utilities.size());
  job.part(0.5, 1).alone().for_each(utilities.size(), [&](Index block, int) {
    utility[block] = utilities.measure(block, kFewUsers);
  });

  // A block goes only if it was measured in full since the last one went, which may have raised its
  // utility.
  Pruning pruning;
  std::vector<Index> measured_after(utilities.size(), -1);
  for (Index gone = 0; gone < count;) {
    const Index block = std::ranges::min_element(utility) - utility.begin();
    if (std::exchange(measured_after[block], gone) < gone) {
      utility[block] = utilities.measure(block, signals.count);
      job.report(1);
    } else {
      utilities.prune(block);
      utility[block] = std::numeric_limits<double>::infinity();
      std::ranges::copy(utilities.members(block), std::back_inserter(pruning.pruned));
      ++gone;
    }
  }
  pruning.cost = utilities.mean_cost();
  pruning.noise = utilities.median_error() / static_cast<double>(signals.length);
  pruning.worst_coded = utilities.by_falling_cost();
  return pruning;
}

template Pruning backward_elimination(const MatrixRef<float>&, const Rule&, std::span<const int>,
                                      const Batch<float>&, Index, const Job&);
template Pruning backward_elimination(const MatrixRef<double>&, const Rule&, std::span<const int>,
                                      const Batch<double>&, Index, const Job&);

}  // namespace atomsmith::learning
