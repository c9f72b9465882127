#pragma once

#include "base/job.h"
#include "learning/engine/plan.h"

namespace atomsmith::learning {

/// Throws for options that are wrong whatever the signals are.
void check_options(const LearnOptions& options);

/// Sends a notice for each option that was given, but cannot affect this run.
void notify_of_idle_options(const LearnOptions& options, const Plan& plan, bool streaming,
                            const Job& job);

}  // namespace atomsmith::learning
