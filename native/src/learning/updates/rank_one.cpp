#include "learning/updates/rank_one.h"

#include <algorithm>
#include <limits>

#include "base/threads.h"
#include "coding/codes.h"
#include "linalg/low_rank.h"
#include "linalg/subspace_iteration.h"
#include "simd/product.h"

namespace atomsmith::learning {
namespace {

using linalg::LowRankFit;

/// The signals that use a block, with a weight for each of its atoms.
template <class T>
struct Users {
  std::vector<int> signals;
  std::vector<T> weights;
};

template <class T>
std::vector<Users<T>> list_users(const Codes<T>& codes,
                                 const std::vector<std::vector<int>>& blocks) {
  std::vector<Users<T>> users(blocks.size());
  std::vector<Index> uses(codes.atoms);
  for (const int atom : codes.indices) ++uses[atom];
  std::vector<std::pair<Index, Index>> place(codes.atoms);  // An atom's block, and its rank in it.
  for (Index b = 0; b < std::ssize(blocks); ++b) {
    for (Index i = 0; i < std::ssize(blocks[b]); ++i) place[blocks[b][i]] = {b, i};
    users[b].signals.reserve(uses[blocks[b][0]]);
    users[b].weights.reserve(uses[blocks[b][0]] * blocks[b].size());
  }
  for (int n = 0; n < codes.count(); ++n) {
    coding::for_each_entry(codes, n, [&](Index atom, T weight) {
      const auto [b, rank] = place[atom];
      auto& [signals, weights] = users[b];
      if (signals.empty() || signals.back() != n) {
        signals.push_back(n);
        for (std::size_t i = 0; i < blocks[b].size(); ++i) weights.push_back(0);
      }
      weights[weights.size() - blocks[b].size() + rank] = weight;
    });
  }
  return users;
}

/// EEᵀ
template <class T>
Padded<T> scatter_of(const Padded<T>& residuals, const std::vector<int>& users) {
  const Padded<T> own = simd::pad(view(residuals)(Eigen::placeholders::all, users));
  Padded<T> scatter(own.rows(), own.rows());
  multiply(own, own.strided().transposed(), own.rows(), scatter.col(0));
  return scatter;
}

/// Runs `use(part, first user, sums)` on parts of the users, over threads, and makes `total` the
/// sum of their sums. Going backwards begins with the residuals that are still in the cache.
template <class T, class Use>
void in_parts(const LowRankFit<T>& whole, int threads, bool backwards, Padded<T>& total,
              const Use& use) {
  const Index count = std::ssize(whole.chosen);
  const Index parts = std::clamp<Index>(count / (1 + 16384 / total.rows()), 1, 32);
  view(total).setZero();
  if (parts == 1) {
    use(whole, 0, total);
    return;
  }
  std::vector<Padded<T>> sums(parts + parts % 2, total);
  const Index size = count / std::ssize(sums) + 1;
  parallel_for(std::ssize(sums), threads, [&](Index task, int) {
    const Index part = backwards ? std::ssize(sums) - 1 - task : task;
    const Index first = std::min(part * size, count);
    use({whole.matrix, whole.chosen.subspan(first, std::min(size, count - first)), whole.basis},
        first, sums[part]);
  });
  for (const Padded<T>& sum : sums) view(total) += view(sum);
}

template <class T>
void update_block(const Training<T>& training, const Users<T>& users, int power_steps,
                  Padded<T>& atoms, Padded<T>& residuals) {
  using Part = LowRankFit<T>;
  const Plan& plan = training.plan;
  const T least_weight = plan.rule.stop.nonnegative ? 0 : std::numeric_limits<T>::lowest();
  Padded<T> image(atoms.rows(), atoms.cols());
  int passes = 0;
  const auto over_users = [&](const auto& use) {
    in_parts<T>({residuals, users.signals, atoms}, training.job.threads(), passes++ % 2 == 1, image,
                use);
  };
  const auto constrain = [&] {
    if (plan.nonnegative_atoms) view(image) = view(image).cwiseMax(0);
  };

  over_users([&](const Part& part, Index first, Padded<T>& sums) {
    add_back(part, users.weights.data() + first * atoms.cols(), sums);
  });
  constrain();
  Padded<T> scatter;
  // The error is quadratic in the atoms' distance from the answer, so this is rounding's size.
  const linalg::IterationLimits limits{power_steps, 8 * std::numeric_limits<T>::epsilon()};
  linalg::subspace_iteration(atoms, image, limits, [&](int steps) {
    // Once the steps have cost as much as EEᵀ would, the rest are cheaper on that.
    if (scatter.cols() == 0 && least_weight < 0 && 8 * steps * atoms.cols() >= atoms.rows() &&
        std::ssize(users.signals) > atoms.rows()) {
      scatter = scatter_of(residuals, users.signals);
    }
    if (scatter.cols() > 0) {
      multiply(scatter, atoms.strided(), atoms.cols(), image.col(0));
    } else {
      over_users(
          [&](const Part& part, Index, Padded<T>& sums) { power_step(part, least_weight, sums); });
    }
    constrain();
  });
  over_users([&](const Part& part, Index, Padded<T>&) { project_out(part, least_weight); });
}

}  // namespace

template <class T>
void rank_one_updates(const Training<T>& training, const Codes<T>& codes, Padded<T>& residuals,
                      int power_steps, const Job& job) {
  const auto blocks = coding::list_blocks(training.plan.atoms, training.state.blocks);
  const auto users = list_users(codes, blocks);
  job.alone().for_each(std::ssize(blocks), [&](Index b, int) {
    if (users[b].signals.empty()) return;
    auto columns = training.state.dictionary(Eigen::placeholders::all, blocks[b]);
    Padded<T> atoms = simd::pad(columns);
    update_block(training, users[b], power_steps, atoms, residuals);
    columns = view(atoms);
  });
}

template void rank_one_updates(const Training<float>&, const Codes<float>&, Padded<float>&, int,
                               const Job&);
template void rank_one_updates(const Training<double>&, const Codes<double>&, Padded<double>&, int,
                               const Job&);

}  // namespace atomsmith::learning
