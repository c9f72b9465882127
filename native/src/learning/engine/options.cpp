#include "learning/engine/options.h"

#include <utility>

#include "base/check.h"
#include "coding/checks.h"
#include "learning/engine/algorithm.h"

namespace atomsmith::learning {

void check_options(const LearnOptions& options) {
  const AlgorithmInfo algorithm = find_algorithm(options.algorithm);
  const bool blocked = options.structure.block_size || !options.coding.blocks.empty();
  require(blocked || algorithm.plain, "blockSize", "or blocks must be given for ", algorithm.name);
  require(!blocked || algorithm.blocks, "algorithm", algorithm.name,
          " learns no block structure; choose auto or a block learner");
  require(!blocked || !options.nonnegative_atoms, "nonnegativeAtoms", "is not for block learning");

  require_between("atoms", options.atoms.value_or(1), 1, kMaxLearnedAtoms);
  require_at_least("epochs", options.epochs.value_or(0), 0);
  require_at_least("blockSize", options.structure.block_size.value_or(1), 1);
  require_at_least("scheduleSignals", options.schedule_signals.value_or(1), 1);
  require_at_least("period", options.period.value_or(1), 1);
  require_at_least("regroupPeriod", options.regroup_period.value_or(1), 1);
  require_at_least("window", options.window.value_or(1), 1);
  require_at_least("batchSize", options.batch_size.value_or(1), 1);
  require_between("holdout", options.holdout, 0, 0.9);
  require_between("forgetting", options.forgetting.value_or(1), 0.5, 1);
  require(options.step_size > 0 && options.step_size <= 100, "stepSize",
          "must be above 0 and at most 100, but is ", options.step_size);
  if (const auto& init = options.init) {
    coding::check_dictionary<double>(*init, "init");
    require(options.atoms.value_or(init->cols()) == init->cols(), "init", "has ", init->cols(),
            " atoms of length ", init->rows(), ", but atoms is ", options.atoms.value_or(0),
            options.atoms == init->rows() ? "; transposing it would fit" : "");
  }
}

void notify_of_idle_options(const LearnOptions& options, const Plan& plan, bool streaming,
                            const Job& job) {
  const AlgorithmInfo algorithm = find_algorithm(options.algorithm);
  // `unless` says why an option that the learner reads is idle all the same, or is null.
  const auto check = [&](const char* name, bool given, const char* unless = nullptr) {
    if (!given) return;
    if (!algorithm.reads(name)) {
      job.notify(text(name, " has no effect on the learner ", algorithm.name, "."));
    } else if (unless != nullptr) {
      job.notify(text(name, " has no effect ", unless, "."));
    }
  };
  // Only auto groups atoms whose blocks are given, to find the places that suit them.
  const bool groups =
      plan.finds_blocks || (plan.block_size > 1 && algorithm.plain && !options.init);
  const char* no_grouping = groups ? nullptr : "where no block structure is to be found";
  const char* no_stream = streaming ? nullptr : "on epochs, but only on a stream";
  const LearnOptions defaults;

  if (options.init && options.start != defaults.start) job.notify("start has no effect with init.");
  if (streaming && options.holdout > 0) job.notify("holdout has no effect on a stream.");
  check("proximity", options.structure.proximity != defaults.structure.proximity, no_grouping);
  check("linkage", options.structure.linkage != defaults.structure.linkage, no_grouping);
  check("forgetting", options.forgetting.has_value());
  check("schedule", options.schedule != defaults.schedule);
  check("scheduleSignals", options.schedule_signals.has_value(),
        options.schedule == Schedule::kConstant ? "on a constant schedule" : nullptr);
  check("literal", options.literal);
  const bool period_regroups = algorithm.reads("regroupPeriod") && !options.regroup_period;
  check("period", options.period && !(period_regroups && groups));
  check("regroupPeriod", options.regroup_period.has_value(), no_grouping);
  check("window", options.window.has_value(), algorithm.plain ? no_stream : no_grouping);
  check("batchSize", options.batch_size.has_value());
  check("stepSize", options.step_size != defaults.step_size);
}

}  // namespace atomsmith::learning
