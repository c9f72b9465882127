// Learns back the hidden atoms of some signals, and codes the signals with them.

#include <atomsmith/atomsmith.h>

#include <cstdio>

int main() {
  const atomsmith::Problem problem = atomsmith::make_problem({.signals = 1000}, 40, 1);
  const Eigen::MatrixXd signals = problem.signals;  // One signal in each column.

  const Eigen::MatrixXd dictionary =
      atomsmith::learn(signals, {.atoms = 30, .coding = {.sparsity = 3}}).dictionary;
  const atomsmith::Codes<double> codes = atomsmith::encode(signals, dictionary, {.sparsity = 3});

  const Eigen::MatrixXd residual = signals - dictionary * Eigen::MatrixXd(codes.matrix());
  std::printf("recovered %.0f%% of the atoms, with a relative error of %.3f\n",
              atomsmith::score_recovery(problem.dictionary, dictionary).percent,
              residual.norm() / signals.norm());

  try {
    atomsmith::encode(signals, dictionary, {.sparsity = 31});
  } catch (const atomsmith::InvalidArgument& error) {
    std::printf("%s\n", error.what());
  }
}
