#include "atomsmith/impute.h"

#include <algorithm>
#include <cmath>
#include <limits>

#include "atomsmith/learn.h"
#include "base/check.h"
#include "base/job.h"
#include "base/random.h"
#include "coding/checks.h"

namespace atomsmith {
namespace {

using Table = Matrix<double>;
using Flags = Eigen::Array<bool, Eigen::Dynamic, Eigen::Dynamic>;

/// The signals that are learned from, and that choose the settings.
constexpr Index kMostSampled = 4000;
constexpr double kHeldOutShare = 0.15;

/// Dictionaries from different starts, whose estimates are averaged.
constexpr int kMembers = 3;

/// Each value of the signals, such as a table's column, to mean 0 and deviation 1.
struct Standardisation {
  Vector<double> means;
  Vector<double> deviations;

  Standardisation(const Table& table, const Flags& missing)
      : means(table.rows()), deviations(table.rows()) {
    for (Index m = 0; m < table.rows(); ++m) {
      const auto known = static_cast<double>((!missing.row(m)).count());
      require(known > 0, "signals",
              "must have a known value at each position, but have none at position ", m,
              " (counted from 0)");
      const auto values = table.row(m).array();
      means[m] = missing.row(m).select(0, values / known).sum();
      const Vector<double> centred = missing.row(m).select(0, values - means[m]);
      const double peak =
          std::max(centred.cwiseAbs().maxCoeff(), std::numeric_limits<double>::min());
      // A constant differs from its mean by rounding alone.
      const bool constant = peak <= 1e-12 * std::abs(means[m]) || centred.isZero(0);
      deviations[m] = constant ? 0 : peak * (centred / peak).norm() / std::sqrt(known);
    }
  }

  [[nodiscard]] Table apply(Table table) const {
    const Vector<double> scales = (deviations.array() > 0).select(deviations.cwiseInverse(), 0);
    return scales.asDiagonal() * (table.colwise() - means);
  }
};

Table estimate(const Signals<double>& signals, const Table& dictionary, const CodingOptions& coding,
               const Job& job) {
  return reconstruct(encode(signals, dictionary, coding, job.execution()), dictionary);
}

Table learn_atoms(const Signals<double>& signals, const CodingOptions& coding, std::uint32_t seed,
                  const Job& job) {
  const auto count = static_cast<double>(signals.count());
  const auto atoms = static_cast<int>(std::clamp<double>(2.0 * signals.length(), 16, 256));
  const LearnOptions options{.atoms = atoms,
                             .coding = coding,
                             .algorithm = "odl",
                             .epochs = static_cast<int>(std::clamp(4000 / count, 3.0, 30.0)),
                             .seed = seed};
  return learn(signals, options, job.execution()).dictionary;
}

struct Choice {
  CodingOptions coding;
  double error = std::numeric_limits<double>::infinity();
};

/// Hides some known values, and tries a grid of elastic nets on them.
Choice choose_settings(const Table& sample, const Flags& missing, const CodingOptions& learning,
                       std::uint32_t seed, const Job& job) {
  constexpr std::array kL1{0.02, 0.1, 0.3};
  constexpr std::array kL2{0.003, 0.03, 0.1, 0.3, 1.0, 3.0};
  Random random(seed);
  const Flags hidden =
      missing.unaryExpr([&](bool gone) { return !gone && random.uniform() < kHeldOutShare; });
  const Signals<double> rest(sample, missing || hidden);
  const Table dictionary = learn_atoms(rest, learning, seed, job.part(0, 0.5));
  Choice best;
  for (Index i = 0; i < std::ssize(kL1) * std::ssize(kL2); ++i) {
    const CodingOptions coding{.l1 = kL1.at(i / kL2.size()), .l2 = kL2.at(i % kL2.size())};
    const Table errors =
        estimate(rest, dictionary, coding, job.part(0.5, 1).nth_part(i, kL1.size() * kL2.size())) -
        sample;
    const double error =
        hidden.select(errors, 0).norm() / std::sqrt(std::max<Index>(hidden.count(), 1));
    if (error < best.error) best = {coding, error};
  }
  return best;
}

template <class T>
Imputed<T> fill(const MatrixRef<T>& signals, const ImputeOptions& options,
                const Execution& execution) {
  using Eigen::placeholders::all;
  const Job job(execution, "imputing");
  const Flags missing = signals.array().isNaN();
  const Mask mask = missing.cast<std::uint8_t>();
  require(signals.rows() <= kMaxLength, "signals", "must have at most ", kMaxLength,
          " values each, but have ", signals.rows());
  coding::check_finite(coding::Batch<T>::of(signals), mask.data(), 0, "signals", "signal");
  Imputed<T> result{.signals = signals, .filled = static_cast<double>(missing.count())};
  if (result.filled == 0) return result;

  const Standardisation standardisation(signals.template cast<double>(), missing);
  const Table table = standardisation.apply(signals.template cast<double>());
  Table estimates = Table::Zero(table.rows(), table.cols());
  if (missing.select(0, table).squaredNorm() > 0) {
    const CodingOptions learning{.l1 = 0.5, .l2 = 0.5};
    const auto draw = [&](std::uint32_t member) {
      std::vector<int> drawn = Random(options.seed, member).permutation(table.cols());
      drawn.resize(std::min(table.cols(), kMostSampled));
      return std::pair(Table(table(all, drawn)), Flags(missing(all, drawn)));
    };
    const auto [sample, gaps] = draw(0);
    const Choice choice = choose_settings(sample, gaps, learning, options.seed, job.part(0, 0.5));
    result.holdout_error = choice.error;

    for (int member = 0; member < kMembers; ++member) {
      const Job own = job.part(0.5, 1).nth_part(member, kMembers);
      const auto [values, unknown] = draw(member);
      const Table dictionary =
          learn_atoms({values, unknown}, learning, options.seed, own.part(0, 0.5));
      estimates +=
          estimate({table, missing}, dictionary, choice.coding, own.part(0.5, 1)) / kMembers;
    }
  }
  estimates =
      (standardisation.deviations.asDiagonal() * estimates).colwise() + standardisation.means;
  result.signals = missing.select(estimates.cast<T>(), signals);
  return result;
}

}  // namespace

Imputed<float> impute(const MatrixRef<float>& signals, const ImputeOptions& options,
                      const Execution& execution) {
  return fill(signals, options, execution);
}

Imputed<double> impute(const MatrixRef<double>& signals, const ImputeOptions& options,
                       const Execution& execution) {
  return fill(signals, options, execution);
}

}  // namespace atomsmith
