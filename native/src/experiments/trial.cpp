#include "atomsmith/learn.h"
#include "atomsmith/recovery.h"
#include "base/check.h"
#include "base/job.h"
#include "base/random.h"
#include "base/stopwatch.h"
#include "experiments/synthetic.h"
#include "learning/blocks/clustering.h"
#include "learning/engine/algorithm.h"

namespace atomsmith {
namespace {

using Dense = Matrix<double>;

LearnOptions learner_options(const TrialOptions& options, std::uint32_t seed) {
  const RaceSetup& setup = options.setup;
  const ProblemOptions& problem = setup.problem;
  LearnOptions learner{
      .atoms = problem.atoms, .algorithm = options.algorithm, .epochs = setup.epochs, .seed = seed};
  const AlgorithmInfo algorithm = learning::find_algorithm(options.algorithm);
  if (algorithm.reads("forgetting")) learner.forgetting = setup.forgetting;
  if (algorithm.reads("period")) learner.period = setup.period;
  if (algorithm.reads("regroupPeriod") && problem.block_size > 1) {
    learner.regroup_period = setup.period;
  }
  if (algorithm.blocks && (problem.block_size > 1 || !algorithm.plain)) {
    learner.structure.block_size = problem.block_size;
    learner.coding.block_sparsity = problem.sparsity;
  } else {
    learner.coding.sparsity = problem.sparsity * problem.block_size;
  }
  return learner;
}

Dense project_on_nearest(const Problem& problem, const Learned<double>& learned,
                         const Recovery& recovery) {
  const Dense bases = experiments::orthonormal_blocks(learned.dictionary, learned.blocks);
  Dense matched = Dense::Zero(bases.rows(), problem.dictionary.cols());
  for (Index j = 0; j < matched.cols(); ++j) {
    for (Index i = 0; i < bases.cols(); ++i) {
      if (learned.blocks[i] != recovery.nearest[problem.blocks[j]]) continue;
      matched.col(j) += bases.col(i).dot(problem.dictionary.col(j)) * bases.col(i);
    }
  }
  return matched;
}

}  // namespace

Trial run_trial(const TrialOptions& options, const Execution& execution,
                const std::function<void(const TrialSnapshot&)>& on_epoch) {
  const ProblemOptions& shape = options.setup.problem;
  require_between("epochs", options.setup.epochs, 1, 100000);
  require_at_least("trial", options.trial, 0);
  const auto seed = static_cast<std::uint32_t>(Random(options.setup.seed, options.trial).bits());
  const Problem problem = make_problem(shape, options.snr_db, seed);
  const Signals<double> signals(problem.signals);
  const Execution quiet{.threads = execution.threads};
  Learner<double> learner(learner_options(options, seed));

  Trial trial;
  double spent = 0;
  while (!learner.done()) {
    const Stopwatch stopwatch;
    const EpochReport report = learner.step(signals, execution);
    spent += stopwatch.seconds();

    Learned<double> learned = learner.result();
    Codes<double> codes;
    if (on_epoch || (learned.blocks.empty() && shape.block_size > 1)) {
      codes = encode(signals, learned.dictionary, {.sparsity = shape.sparsity * shape.block_size},
                     quiet);
      if (learned.blocks.empty())
        learned.blocks = find_blocks(codes, {.block_size = shape.block_size});
    }
    const Recovery recovery =
        score_recovery(problem.dictionary, learned.dictionary, problem.blocks, learned.blocks);
    trial.recovered.push_back(recovery.percent);
    trial.error.push_back(report.error);
    trial.seconds.push_back(spent);
    if (on_epoch) {
      on_epoch({report.epoch, problem.dictionary, problem.blocks, learned.dictionary,
                learned.blocks, recovery, project_on_nearest(problem, learned, recovery),
                learning::co_usage({codes.atoms, codes.indptr, codes.indices})});
    }
  }
  return trial;
}

}  // namespace atomsmith
