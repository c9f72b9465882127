#include "learning/blocks/clustering.h"

#include <algorithm>
#include <cmath>
#include <iterator>
#include <numeric>

namespace atomsmith::learning {
namespace {

double proximity(Proximity measure, double both, double first, double second) {
  if (measure == Proximity::kOverlap || measure == Proximity::kAuto || both <= 0) return both;
  return both /
         (measure == Proximity::kJaccard ? first + second - both : std::sqrt(first * second));
}

/// Blocks as they merge. A block goes by the number of its first atom.
class Clustering {
 public:
  Clustering(const Supports& supports, const StructureOptions& options)
      : supports_(supports),
        options_(options),
        limit_(options.block_size.value_or(1)),
        links_(co_usage(supports)),
        uses_(links_.diagonal()),
        block_of_(supports.atoms),
        size_(supports.atoms, 1),
        nearest_(supports.atoms) {
    std::iota(block_of_.begin(), block_of_.end(), 0);
    if (options.linkage == Linkage::kUnion) {
      list_users();
    } else {
      for (Index b = 0; b < supports.atoms; ++b) {
        for (Index a = 0; a < supports.atoms; ++a) links_(a, b) = set_proximity(a, b);
      }
    }
    for (int a = 0; a < supports.atoms; ++a) find_nearest(a);
  }

  /// Returns false when no pair fits.
  bool merge_closest() {
    for (;;) {
      const auto best = std::ranges::max_element(nearest_, {}, &Neighbour::closeness);
      if (best->closeness < 0) return false;
      const auto a = static_cast<int>(best - nearest_.begin());
      // A neighbour that has merged since is looked for again only now that it matters.
      if (size_[best->block] == best->size) {
        merge(std::min(a, best->block), std::max(a, best->block));
        return true;
      }
      find_nearest(a);
    }
  }

  [[nodiscard]] int block_of(int atom) const { return block_of_[atom]; }

 private:
  struct Neighbour {
    double closeness = -1;
    int block = 0;
    int size = 0;
  };

  void list_users() {
    users_.resize(supports_.atoms);
    for (Index atom = 0; atom < supports_.atoms; ++atom) users_[atom].reserve(uses_[atom]);
    for (int n = 0; n < supports_.count(); ++n) {
      for (const int atom : supports_.of(n)) users_[atom].push_back(n);
    }
  }

  [[nodiscard]] double set_proximity(Index a, Index b) const {
    return proximity(options_.proximity, links_(a, b), uses_[a], uses_[b]);
  }

  void find_nearest(int a) {
    nearest_[a] = {};
    if (uses_[a] == 0 || size_[a] == limit_) return;
    for (int b = 0; b < supports_.atoms; ++b) {
      if (b == a || size_[b] == 0 || uses_[b] == 0 || size_[a] + size_[b] > limit_) continue;
      const double closeness =
          options_.linkage == Linkage::kUnion ? set_proximity(b, a) : links_(b, a);
      if (closeness > nearest_[a].closeness) nearest_[a] = {closeness, b, size_[b]};
    }
  }

  void merge(int a, int b) {
    std::ranges::replace(block_of_, b, a);
    if (size_[a] + size_[b] < limit_) {
      relink(a, b);
      links_.row(a) = links_.col(a).transpose().eval();
    }
    size_[a] += std::exchange(size_[b], 0);
    nearest_[b] = {};
    find_nearest(a);
  }

  void relink(int a, int b) {
    auto links = links_.col(a);
    if (options_.linkage == Linkage::kAverage) {
      links = (size_[a] * links + size_[b] * links_.col(b)) / (size_[a] + size_[b]);
    } else if (options_.linkage == Linkage::kComplete) {
      links = links.cwiseMin(links_.col(b));
    } else {
      // |(A ∪ B) ∩ C| = |A ∩ C| + |B ∩ C| − |A ∩ B ∩ C|, and only A ∩ B has to be walked for that.
      links += links_.col(b);
      std::vector<int> shared;
      std::vector<int> joined;
      std::ranges::set_intersection(users_[a], users_[b], std::back_inserter(shared));
      std::ranges::set_union(users_[a], users_[b], std::back_inserter(joined));
      std::vector<int> counted_for(supports_.atoms, -1);
      for (const int n : shared) {
        for (const int atom : supports_.of(n)) {
          const int block = block_of_[atom];
          links[block] -= std::exchange(counted_for[block], n) == n ? 0 : 1;
        }
      }
      uses_[a] = static_cast<double>(joined.size());
      users_[a] = std::move(joined);
    }
  }

  const Supports& supports_;
  const StructureOptions& options_;
  int limit_;
  Matrix<double> links_;  // Signals in common for the union linkage, and otherwise the closeness.
  Vector<double> uses_;
  std::vector<std::vector<int>> users_;
  std::vector<int> block_of_;
  std::vector<int> size_;  // 0 once merged into another.
  std::vector<Neighbour> nearest_;
};

}  // namespace

Matrix<double> co_usage(const Supports& supports) {
  Matrix<std::int32_t> pairs = Matrix<std::int32_t>::Zero(supports.atoms, supports.atoms);
  for (int n = 0; n < supports.count(); ++n) {
    const auto atoms = supports.of(n);
    for (std::size_t t = 0; t < atoms.size(); ++t) {
      std::int32_t* column = &pairs(0, atoms[t]);
      for (const int other : atoms.subspan(t)) ++column[other];
    }
  }
  Matrix<double> both = pairs.cast<double>() + pairs.transpose().cast<double>();
  both.diagonal() /= 2;
  return both;
}

std::vector<int> cluster(const Supports& supports, const StructureOptions& options) {
  // Unused atoms stay alone, so only the others need a place in the K×K matrices.
  std::vector<int> place(supports.atoms, -1);
  for (const int atom : supports.indices) place[atom] = 0;
  int used = 0;
  for (int& each : place) each = each < 0 ? -1 : used++;
  std::vector<std::int32_t> indices(supports.indices.size());
  std::ranges::transform(supports.indices, indices.begin(), [&](int atom) { return place[atom]; });
  const Supports compact{used, supports.indptr, indices};
  Clustering clustering(compact, options);
  while (used > 0 && clustering.merge_closest()) {
  }

  std::vector<int> labels(supports.atoms);
  std::vector<int> label_of(used, -1);
  for (int atom = 0, blocks = 0; atom < supports.atoms; ++atom) {
    int unused = -1;
    int& label = place[atom] < 0 ? unused : label_of[clustering.block_of(place[atom])];
    if (label < 0) label = blocks++;
    labels[atom] = label;
  }
  return labels;
}

}  // namespace atomsmith::learning
