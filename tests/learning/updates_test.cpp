// Each update against its formula, in plain dense algebra.

#include "atomsmith/synthetic.h"
#include "learning/learners.h"

namespace atomsmith {
namespace {

class Update : public testing::Test {
 protected:
  static constexpr int kAtoms = 37;
  const CodingOptions coding{.sparsity = 3};
  const Dense signals =
      make_problem({.length = 19, .atoms = kAtoms, .signals = 400}, 20, 1).signals * 50;
  const Dense start = make_problem({.length = 19, .atoms = kAtoms}, 20, 2).dictionary;
  const double energy = signals.squaredNorm() / 400;

  [[nodiscard]] Dense code(const Dense& some, const Dense& atoms) const {
    return dense(encode(some, atoms, coding));
  }

  /// The D that minimises ‖X − DW‖² + δ‖D − near‖².
  static Dense regularised(const Dense& x, const Dense& w, const Dense& near, double delta) {
    const Dense gram = times(w, w.transpose()) + delta * Dense::Identity(kAtoms, kAtoms);
    return least_squares(gram, times(w, x.transpose()) + delta * near.transpose()).transpose();
  }

  [[nodiscard]] Dense refit(Index count, const Dense& atoms) const {
    return regularised(signals.leftCols(count), code(signals.leftCols(count), atoms), atoms,
                       1e-4 * energy);
  }

  /// The paper's Algorithm 4 with the guard on C.
  [[nodiscard]] Dense listing(const std::function<double(double)>& lambda, Index period = 1000,
                              bool literal = false) const {
    Dense d = start;
    Dense c = Dense::Identity(kAtoms, kAtoms) / (literal ? 1 : energy);
    for (Index n = 1; n <= signals.cols(); ++n) {
      const Dense w = code(signals.col(n - 1), d);
      if (literal || c.diagonal().maxCoeff() < 4 / energy) c /= lambda(n - 1.0);
      const Dense u = times(c, w);
      const double alpha = 1 / (1 + w.cwiseProduct(u).sum());
      c -= alpha * times(u, u.transpose());
      d += alpha * times(signals.col(n - 1) - times(d, w), u.transpose());
      if (n % period == 0) d = refit(n, d);
    }
    return d;
  }

  void expect_epoch(LearnOptions options, const Dense& expected, double tolerance = 1e-7) const {
    options.coding = coding;
    options.epochs = 1;
    options.init = start;
    for_each_target([&] {
      EXPECT_LT(distance(learn(signals, options).dictionary, expected.colwise().normalized()),
                tolerance);
    });
  }
};

TEST_F(Update, ModIsLeastSquares) {
  expect_epoch({.algorithm = "mod"}, refit(400, start));
  const Dense exact =
      least_squares(code(signals, start).transpose(), signals.transpose()).transpose();
  expect_epoch({.algorithm = "mod"}, exact, 1e-3);
}

TEST_F(Update, GradientIsEquation7) {
  const Dense w = code(signals, start);
  const double eta = 1 / times(w, w.transpose()).cwiseAbs().rowwise().sum().maxCoeff();
  expect_epoch({.algorithm = "gradient"},
               start - eta * times(times(start, w) - signals, w.transpose()));
}

TEST_F(Update, KsvdTakesEachAtomsLeadingSingularVector) {
  for (const int steps : {1, 2000}) {
    Dense d = start;
    Dense w = code(signals, start);
    for (Index k = 0; k < kAtoms; ++k) {
      const Dense users = (w.row(k).array() != 0).cast<double>().replicate(19, 1);
      const Dense e = (signals - times(d, w) + times(d.col(k), w.row(k))).cwiseProduct(users);
      const Dense scatter = times(e, e.transpose());
      Dense atom = times(e, w.row(k).transpose()).normalized();
      for (int step = 1; step < steps; ++step) atom = times(scatter, atom).normalized();
      d.col(k) = atom;
      w.row(k) = times(atom.transpose(), e);
    }
    expect_epoch({.algorithm = steps == 1 ? "ksvd-approx" : "ksvd"}, d, 1e-6);
  }
}

TEST_F(Update, RlsWithoutForgettingIsRegularisedLeastSquares) {
  Dense d = start;
  Dense w(kAtoms, signals.cols());
  for (Index n = 1; n <= signals.cols(); ++n) {
    w.col(n - 1) = code(signals.col(n - 1), d);
    d = regularised(signals.leftCols(n), w.leftCols(n), start, energy);
  }
  expect_epoch({.algorithm = "rls", .forgetting = 1}, d);
}

TEST_F(Update, RlsAndPureFollowTheListing) {
  const auto usual = [](double) { return 0.99; };
  expect_epoch({.algorithm = "rls"}, listing(usual));
  expect_epoch({.algorithm = "rls", .literal = true}, listing(usual, 1000, true));
  expect_epoch({.algorithm = "pure"}, listing(usual, 80));
  expect_epoch({.algorithm = "pure", .forgetting = 0.9, .period = 150},
               listing([](double) { return 0.9; }, 150));
}

TEST_F(Update, SchedulesRaiseTheForgettingFactor) {
  const auto expect_loss = [&](Schedule schedule, auto share) {
    expect_epoch({.algorithm = "rls", .schedule = schedule, .schedule_signals = 300},
                 listing([&](double seen) { return 1 - 0.01 * share(seen / 300); }));
  };
  const auto left = [](double done) { return std::max(1 - done, 0.0); };
  expect_loss(Schedule::kLinear, left);
  expect_loss(Schedule::kQuadratic, [&](double done) { return std::pow(left(done), 2); });
  expect_loss(Schedule::kCubic, [&](double done) { return std::pow(left(done), 3); });
  expect_loss(Schedule::kHyperbolic, [](double done) { return 1 / (1 + 10 * done); });
  expect_loss(Schedule::kExponential, [](double done) { return std::pow(0.5, 10 * done); });
}

TEST_F(Update, OdlIsCoordinateDescentOnRunningSums) {
  Dense d = start;
  Dense a = Dense::Zero(kAtoms, kAtoms);
  Dense b = Dense::Zero(19, kAtoms);
  for (Index seen = 0; seen < 400; seen += 100) {
    const Dense x = signals.middleCols(seen, 100);
    const Dense w = code(x, d);
    const double kept = std::pow(seen / (seen + 100.0), 15);
    a = kept * a + times(w, w.transpose());
    b = kept * b + times(x, w.transpose());
    for (Index j = 0; j < kAtoms; ++j) {
      d.col(j) = (d.col(j) + (b.col(j) - times(d, a.col(j))) /
                                 (a(j, j) + 1e-4 * signals.leftCols(kAtoms).squaredNorm() / kAtoms))
                     .normalized();
    }
  }
  Learner<double> learner({.coding = coding, .algorithm = "odl", .init = start, .batch_size = 100});
  learner.partial_fit(signals);
  EXPECT_LT(distance(learner.dictionary(), d), 1e-9);
}

}  // namespace
}  // namespace atomsmith
