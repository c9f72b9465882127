#include "restoration/collaborative/group_filter.h"

#include <algorithm>
#include <cmath>

#include "base/random.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "restoration/collaborative/group_filter.cpp"
#include <hwy/foreach_target.h>

#include "simd/columns-inl.h"

HWY_BEFORE_NAMESPACE();
namespace atomsmith::restoration::HWY_NAMESPACE {
namespace {

using namespace simd::HWY_NAMESPACE;
using namespace columns;
using simd::Buffer;

/// The atoms are the Lanczos vectors of PPᵀ. They span its leading eigenvectors almost as soon as
/// those would, their number follows the group's content, and they make T tridiagonal.
class LanczosFilter final : public GroupFilter {
 public:
  LanczosFilter(GroupShape shape, Refit refit, const GroupRule& rule, const float* window)
      : shape_(shape), refit_(refit), rule_(rule), window_(window) {
    Random random(0);
    for (float& weight : start_) weight = static_cast<float>(random.uniform() - 0.5);
  }

  HWY_NOINLINE int filter(const GroupStrips& strips, const int* offsets, float variance) override {
    shift_ = variance * rule_.ridge * static_cast<float>(count_);
    bound_ = variance * rule_.bound * static_cast<float>(count_);
    const float energy =
        gather(strips.pilot, strips.plane_size, offsets, pilot_.data(), next_.data());
    gather(strips.noisy, strips.plane_size, offsets, noisy_.data(), atoms_.data());
    mix(rule_.mean_gain, atoms_.data(), 1 - rule_.mean_gain, next_.data(), length_, atoms_.data());
    // Beyond this, the rounding of T alone is more than the noise.
    constexpr float kMostEnergy = 1e9F;
    if (energy > kMostEnergy * variance || !factorise(energy)) return 0;
    shrink();
    scatter(strips, offsets);
    return static_cast<int>(rank_);
  }

 private:
  // The estimate is the mean patch, which comes first in atoms_, plus atoms times codes.
  float* atom(Index k) { return atoms_.data() + (k + 1) * length_; }
  float* code(Index k) { return codes_.data() + k * count_; }

  /// Copies the patches less their mean, and returns their energy.
  HWY_NOINLINE float gather(const float* strips, Index plane_size, const int* offsets,
                            float* patches, float* mean) const {
    const Index count = count_;
    const Index length = length_;
    Floats energy = splat(0.0F);
    for (int plane = 0; plane < shape_.planes; ++plane) {
      for_each_run(shape_.length, [&](auto vectors, Index at) HWY_ATTR {
        const float* from = strips + plane * plane_size + at;
        const Index row = Index{plane} * shape_.length + at;
        Floats means[decltype(vectors)::value];
        Floats squares[decltype(vectors)::value];
        for (int v = 0; v < vectors; ++v) means[v] = squares[v] = splat(0.0F);
        for (Index j = 0; j < count; ++j) {
          const float* patch = from + offsets[j];
          for (int v = 0; v < vectors; ++v) {
            const Floats values = load(patch + v * kStep);
            store(values, patches + j * length + row + v * kStep);
            means[v] = hn::Add(means[v], values);
          }
        }
        for (int v = 0; v < vectors; ++v) {
          means[v] = hn::Mul(means[v], splat(1 / static_cast<float>(count)));
          store(means[v], mean + row + v * kStep);
        }
        for (float* patch = patches + row; patch < patches + count * length; patch += length) {
          for (int v = 0; v < vectors; ++v) {
            const Floats centred = hn::Sub(load(patch + v * kStep), means[v]);
            store(centred, patch + v * kStep);
            squares[v] = hn::MulAdd(centred, centred, squares[v]);
          }
        }
        for (int v = 0; v < vectors; ++v) energy = hn::Add(energy, squares[v]);
      });
    }
    return hn::ReduceSum(Tag<float>(), energy);
  }

  /// Finds Q, A and T + s = LDLᵀ, and meets each new atom or code with the noisy patches.
  /// False if rounding defeats it, as it can next to a star 10,000 times brighter than the noise.
  HWY_NOINLINE bool factorise(float energy) {
    const bool refit_atoms = refit_ == Refit::kAtoms;
    float* const basis = refit_atoms ? pilot_atoms_.data() : atom(0);
    float* const next = next_.data();
    // The residual is a running difference, which rounding blurs when the contrast is extreme.
    constexpr float kSlack = 1e-5F;
    float excess = energy * (1 + kSlack) - bound_;
    rank_ = 0;
    if (excess <= 0) return true;
    combine_into(pilot_.data(), start_.data(), next);
    for (float alpha = 0;;) {
      float* const q = basis + rank_ * length_;
      float* const a = refit_atoms ? code(rank_) : pilot_code_.data();
      // The norm is applied afterwards, so that the product need not wait for it.
      const float beta = std::sqrt(sum_of_squares(next, length_));
      correlate(pilot_.data(), length_, count_, next, a);
      if (beta <= 1e-6F * alpha + 1e-12F) return excess < 10 * kSlack * energy;
      mix(1 / beta, next, 0, next, length_, q);
      mix(1 / beta, a, 0, a, count_, a);
      alpha = sum_of_squares(a, count_);
      lower_[rank_] = rank_ == 0 ? 0 : beta * inverse_pivot_[rank_ - 1];
      const float pivot = alpha * (1 + 1e-6F) + shift_ - lower_[rank_] * beta;
      if (!(pivot > shift_ / 2)) return false;
      inverse_pivot_[rank_] = 1 / pivot;
      excess -= alpha;
      const bool only_rounding = excess < 2 * kSlack * energy && alpha < 1e-3F * shift_;
      const bool done = ++rank_ == std::min(count_ - 1, length_) || excess <= 0 || only_rounding;
      if (!done) advance(basis, a, alpha, beta);
      if (refit_atoms) {
        combine_into(noisy_.data(), a, atom(rank_ - 1));
      } else {
        correlate(noisy_.data(), length_, count_, q, code(rank_ - 1));
      }
      if (done) return true;
    }
  }

  HWY_INLINE void combine_into(const float* patches, const float* weights, float* out) const {
    combine(patches, length_, count_, weights,
            [out](Index at, Floats values) HWY_ATTR { store(values, out + at); });
  }

  /// next ← the part of PPᵀq that is orthogonal to all atoms so far.
  HWY_INLINE void advance(const float* basis, const float* a, float alpha, float beta) {
    float* const next = next_.data();
    const float* q = basis + (rank_ - 1) * length_;
    const float* before = rank_ > 1 ? q - length_ : q;
    const float coupling = rank_ > 1 ? beta : 0;
    combine(pilot_.data(), length_, count_, a, [&](Index at, Floats values) HWY_ATTR {
      values = hn::NegMulAdd(splat(coupling), load(before + at), values);
      store(hn::NegMulAdd(splat(alpha), load(q + at), values), next + at);
    });
    // In exact arithmetic that would do. In floats the strongest atoms would soon come back.
    correlate(basis, length_, rank_, next, overlap_.data());
    overlap_[rank_] = 0;
    combine(basis, length_, rank_ + rank_ % 2, overlap_.data(),
            [&](Index at, Floats values)
                HWY_ATTR { store(hn::Sub(load(next + at), values), next + at); });
  }

  /// codes ← keep·codes + factor·(T + s)⁻¹codes
  HWY_NOINLINE void solve(float keep, float factor) {
    for_each_run<2>(count_, [&](auto vectors, Index at) HWY_ATTR {
      Floats x[decltype(vectors)::value];
      for (int v = 0; v < vectors; ++v) x[v] = splat(0.0F);
      for (Index k = 0; k < rank_; ++k) {
        for (int v = 0; v < vectors; ++v) {
          x[v] = hn::NegMulAdd(splat(lower_[k]), x[v], load(code(k) + at + v * kStep));
          store(hn::Mul(x[v], splat(inverse_pivot_[k])), &solved_[(2 * k + v) * kStep]);
        }
      }
      for (Index k = rank_ - 1; k >= 0; --k) {
        const Floats lower = splat(k + 1 < rank_ ? lower_[k + 1] : 0);
        for (int v = 0; v < vectors; ++v) {
          float* values = code(k) + at + v * kStep;
          x[v] = hn::NegMulAdd(lower, x[v], load(&solved_[(2 * k + v) * kStep]));
          store(hn::MulAdd(splat(factor), x[v], hn::Mul(splat(keep), load(values))), values);
        }
      }
    });
  }

  void shrink() {
    if (refit_ == Refit::kAtoms) {
      solve(0, 1);
    } else {
      solve(1, -shift_);
    }
    solve(1, -shift_ * rule_.sharpen);
  }

  /// Adds `weights` times kVectors vectors of each estimate, from `row` on, to its place in `sums`.
  template <int kVectors>
  HWY_INLINE void add_estimates(Index row, const Floats* weights, float* sums,
                                const int* offsets) const {
    constexpr int kPatches = 4;
    const Index count = count_;
    const Index length = length_;
    const Index rank = rank_;
    for (Index j = 0; j < count; j += kPatches) {
      const float* atom = atoms_.data() + row;
      const float* code = codes_.data() + j;
      Floats patches[kPatches][kVectors];
      for (auto& patch : patches) {
        for (int v = 0; v < kVectors; ++v) patch[v] = load(atom + v * kStep);
      }
      for (Index k = 0; k < rank; ++k, code += count) {
        atom += length;
        HWY_UNROLL(4)
        for (int p = 0; p < kPatches; ++p) {
          for (int v = 0; v < kVectors; ++v) {
            patches[p][v] = hn::MulAdd(load(atom + v * kStep), splat(code[p]), patches[p][v]);
          }
        }
      }
      HWY_UNROLL(4)
      for (int p = 0; p < kPatches; ++p) {
        float* to = sums + offsets[j + p];
        for (int v = 0; v < kVectors; ++v, to += kStep) {
          store(hn::MulAdd(patches[p][v], weights[v], load(to)), to);
        }
      }
    }
  }

  HWY_NOINLINE void scatter(const GroupStrips& strips, const int* offsets) const {
    float freedom = 1;
    for (Index k = 0; k < rank_; ++k) freedom += 1 - shift_ * inverse_pivot_[k];
    const float weight = std::pow(freedom, -rule_.freedom_exponent);
    constexpr int kRun = HWY_MAX_BYTES >= 64 ? 4 : 2;  // As many sums as stay in registers.
    for_each_run<kRun>(shape_.length, [&](auto vectors, Index at) HWY_ATTR {
      Floats weights[decltype(vectors)::value];
      for (int v = 0; v < vectors; ++v) {
        weights[v] = hn::Mul(load(window_ + at + v * kStep), splat(weight));
      }
      float* sums = strips.sums + at;
      for (Index plane = 0; plane < shape_.planes; ++plane, sums += strips.plane_size) {
        add_estimates<decltype(vectors)::value>(plane * shape_.length + at, weights, sums, offsets);
      }
      for (Index j = 0, count = count_; j < count; ++j) {
        float* to = sums + offsets[j];
        for (int v = 0; v < vectors; ++v, to += kStep) store(hn::Add(weights[v], load(to)), to);
      }
    });
  }

  GroupShape shape_;
  Refit refit_;
  GroupRule rule_;
  const float* window_;
  Index count_ = shape_.count;
  Index length_ = Index{shape_.length} * shape_.planes;
  float shift_ = 0;
  float bound_ = 0;
  Index rank_ = 0;
  Buffer<float> pilot_ = Buffer<float>(count_ * length_);
  Buffer<float> noisy_ = Buffer<float>(count_ * length_);
  Buffer<float> atoms_ = Buffer<float>((count_ + 1) * length_);
  Buffer<float> codes_ = Buffer<float>(count_ * count_);
  Buffer<float> pilot_atoms_ = Buffer<float>(count_ * length_);
  Buffer<float> pilot_code_ = Buffer<float>(count_);
  Buffer<float> start_ = Buffer<float>(count_);
  Buffer<float> next_ = Buffer<float>(length_);
  Buffer<float> overlap_ = Buffer<float>(count_);
  Buffer<float> lower_ = Buffer<float>(count_);
  Buffer<float> inverse_pivot_ = Buffer<float>(count_);
  Buffer<float> solved_ = Buffer<float>(2 * count_ * kStep);
};

}  // namespace

std::unique_ptr<GroupFilter> make_group_filter(GroupShape shape, Refit refit, const GroupRule& rule,
                                               const float* window) {
  return std::make_unique<LanczosFilter>(shape, refit, rule, window);
}

}  // namespace atomsmith::restoration::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace atomsmith::restoration {

HWY_EXPORT(make_group_filter);

std::unique_ptr<GroupFilter> GroupFilter::make(GroupShape shape, Refit refit, const GroupRule& rule,
                                               const float* window) {
  return HWY_DYNAMIC_DISPATCH(make_group_filter)(shape, refit, rule, window);
}

}  // namespace atomsmith::restoration
#endif
