#include "base/job.h"

#include <algorithm>

#include "atomsmith/error.h"
#include "base/check.h"
#include "base/threads.h"

namespace atomsmith::inline base {

Job::Job(const Execution& execution, const char* stage) : execution_(&execution), stage_(stage) {
  require_at_least("threads", execution.threads, 0);
  threads_ = execution.threads == 0 ? core_count() : std::min(execution.threads, core_count());
}

Job Job::part(double from, double to, const char* stage) const {
  Job part = *this;
  part.from_ = from_ + from * (to_ - from_);
  part.to_ = from_ + to * (to_ - from_);
  if (stage != nullptr) part.stage_ = stage;
  return part;
}

Job Job::alone() const {
  Job alone = *this;
  alone.threads_ = 1;
  return alone;
}

Execution Job::execution() const {
  return {.threads = threads_, .on_progress = [job = *this](const Progress& progress) {
            if (progress.notice) job.notify(*progress.notice);
            job.report(progress.fraction, progress.epoch, progress.error);
            return true;
          }};
}

void Job::report(double fraction, std::optional<int> epoch, std::optional<double> error) const {
  if (execution_ == nullptr || !execution_->on_progress) return;
  const double overall = std::min(from_ + fraction * (to_ - from_), 1.0);
  if (!execution_->on_progress({stage_, overall, epoch, error, {}})) throw Cancelled();
}

void Job::notify(const std::string& notice) const {
  if (execution_ == nullptr || !execution_->on_progress) return;
  if (!execution_->on_progress({.stage = stage_, .fraction = from_, .notice = notice}))
    throw Cancelled();
}

void Job::for_each(std::ptrdiff_t count,
                   const std::function<void(std::ptrdiff_t, int)>& task) const {
  parallel_for(
      count, threads_,
      [&](std::ptrdiff_t index, int worker) {
        task(index, worker);
        if (worker == 0) report(static_cast<double>(index + 1) / static_cast<double>(count));
      },
      [this] { report(1); });
}

void Job::poll(int worker, double fraction) const {
  if (worker == 0) report(fraction);
  if (loop_has_failed()) throw Cancelled();
}

}  // namespace atomsmith::inline base
