#include "plan/runs.h"

#include "base/variant.h"

namespace batchjob::plan {

bool Runs::observe(int64_t number, ObservedJob seen, Duration uptime) {
  Run& run = runs_[number];
  if (run.job.uid != seen.uid) run = {.job = {}, .status_set_at = uptime};
  seen.state = std::max(seen.state, run.job.state);  // the watch may be behind our own writes
  if (run.job == seen) return false;
  run.job = std::move(seen);
  return true;
}

void Runs::note_change(const ChangeJob& done, Duration uptime) {
  const auto found = runs_.find(done.run);
  if (found == runs_.end() || found->second.job.uid != done.uid) return;
  Run& run = found->second;
  run.last_change_refused = false;
  match(
      done.change,  //
      [&](ChangeJob::SetParallelism change) { run.job.parallelism = change.parallelism; },
      [&](const ChangeJob::SetStatus& status) {
        run.status = status;
        run.status_set_at = uptime;
        if (status.ends_job) run.job.state = std::max(run.job.state, ObservedJob::State::Ended);
      },
      [&](ChangeJob::Delete) { run.job.state = ObservedJob::State::Deleting; });
}

void Runs::note_failure(const ChangeJob& tried, Failed how) {
  if (!runs_.contains(tried.run)) return;
  Run& run = runs_.at(tried.run);
  if (is<ChangeJob::SetStatus>(tried.change)) run.status.reset();  // nobody knows what it shows now
  run.last_change_refused = how == Failed::ByRefusal;
}

void Runs::forget_statuses() {
  for (auto& [number, run] : runs_) run.status.reset();
}

const ObservedJob* Runs::job_of(int64_t number) const {
  const auto found = runs_.find(number);
  return found == runs_.end() ? nullptr : &found->second.job;
}

}  // namespace batchjob::plan
