// K-SVD of Aharon, Elad and Bruckstein, and BK-SVD of Zelnik-Manor, Rosenblum and Eldar, of which
// it is the case with blocks of one: each block in turn becomes the leading singular vectors of
// what the other blocks leave of its users.

#include <limits>

#include "base/threads.h"
#include "coding/codes.h"
#include "kernels/eigen.h"
#include "kernels/product.h"
#include "learning/dictionary.h"
#include "learning/pass.h"
#include "learning/steps.h"

namespace atomsmith {
namespace {

using kernels::Padded;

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
    for_each_entry(codes, n, [&](Index atom, T weight) {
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

template <class T>
Padded<T> scatter_of(const Padded<T>& residuals, const std::vector<int>& users) {
  const Padded<T> own = kernels::pad(view(residuals)(Eigen::placeholders::all, users));
  Padded<T> scatter(own.rows(), own.rows());
  multiply(own, own.strided().transposed(), own.rows(), scatter.col(0));
  return scatter;
}

/// Runs `use(explanation, first user, sums)` on parts of the users, over threads, and makes `total`
/// the sum of their sums. Going backwards begins with the residuals that are still in the cache.
template <class T, class Use>
void in_parts(const kernels::Explanation<T>& whole, int threads, bool backwards, Padded<T>& total,
              const Use& use) {
  const Index count = std::ssize(whole.users);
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
    use({whole.residuals, whole.users.subspan(first, std::min(size, count - first)), whole.atoms},
        first, sums[part]);
  });
  for (const Padded<T>& sum : sums) view(total) += view(sum);
}

/// Subspace iteration from the block's present weights, which are close to the answer already.
template <class T>
void refit_block(const Training<T>& training, const Users<T>& users, int most_steps,
                 Padded<T>& atoms, Padded<T>& residuals) {
  using Part = kernels::Explanation<T>;
  const T floor = training.plan.rule.limits.nonnegative ? 0 : std::numeric_limits<T>::lowest();
  Padded<T> next(atoms.rows(), atoms.cols());
  int passes = 0;
  const auto over_users = [&](const auto& use) {
    in_parts<T>({residuals, users.signals, atoms}, training.job.threads(), passes++ % 2 == 1, next,
                use);
  };
  Padded<T> scatter;
  over_users([&](const Part& part, Index first, Padded<T>& sums) {
    take_back(part, users.weights.data() + first * atoms.cols(), sums);
  });
  for (int step = 1;; ++step) {
    if (training.options.nonnegative_atoms) view(next) = view(next).cwiseMax(0);
    orthonormalise<T>(view(next), view(atoms));
    const T movement = (view(next) - view(atoms)).squaredNorm();
    std::swap(atoms, next);
    // The error is quadratic in the atoms' distance from the answer, so this is rounding's size.
    if (step == most_steps || movement < 8 * std::numeric_limits<T>::epsilon()) break;
    // Once the steps have cost as much as EEᵀ would, the rest are cheaper on that.
    if (scatter.cols() == 0 && floor < 0 && 8 * step * atoms.cols() >= atoms.rows() &&
        std::ssize(users.signals) > atoms.rows()) {
      scatter = scatter_of(residuals, users.signals);
    }
    if (scatter.cols() > 0) {
      multiply(scatter, atoms.strided(), atoms.cols(), next.col(0));
    } else {
      over_users([&](const Part& part, Index, Padded<T>& sums) { power_step(part, floor, sums); });
    }
  }
  over_users([&](const Part& part, Index, Padded<T>&) { take_out(part, floor); });
}

/// It needs every residual at once, so signals that are read on demand get a sweep for each chunk.
template <class T>
void sweep(const Training<T>& training, Chunks<T>& signals, int most_steps) {
  State<T>& state = training.state;
  const auto blocks = kernels::list_blocks(training.plan.atoms, state.blocks);
  Padded<T> residuals;
  for (Index chunk = 0; chunk < signals.size(); ++chunk) {
    const Batch<T> batch = signals.read_spread(chunk);
    const Job job = training.job.part(1.0 * chunk / signals.size(), (chunk + 1.0) / signals.size());
    Pass<T> pass(state.dictionary, training.plan.rule, state.blocks, &state.tally);
    const auto users = list_users(pass.code(batch, job.part(0, 0.5), residuals), blocks);
    job.part(0.5, 1).alone().for_each(std::ssize(blocks), [&](Index b, int) {
      if (users[b].signals.empty()) return;
      auto columns = state.dictionary(Eigen::placeholders::all, blocks[b]);
      Padded<T> atoms = kernels::pad(columns);
      refit_block(training, users[b], most_steps, atoms, residuals);
      columns = view(atoms);
    });
  }
}

}  // namespace

struct Ksvd {
  template <class T>
  static void epoch(const Training<T>& training, Chunks<T>& signals) {
    sweep(training, signals, 100);
  }
};

/// The approximation of Rubinstein, Zibulevsky and Elad stops after the first power step.
struct ApproximateKsvd {
  template <class T>
  static void epoch(const Training<T>& training, Chunks<T>& signals) {
    sweep(training, signals, 1);
  }
};

template Steps<float> steps_of<float, Ksvd>();
template Steps<double> steps_of<double, Ksvd>();
template Steps<float> steps_of<float, ApproximateKsvd>();
template Steps<double> steps_of<double, ApproximateKsvd>();

}  // namespace atomsmith
