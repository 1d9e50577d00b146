#include "cli/awaited_job.h"

#include <set>

namespace batchjob::cli {
namespace {

using client::JobSummary;

/// Tolerated ones count, since they can be revived too.
bool has_failures(const JobSummary& job) { return job.phase != Phase::Succeeded || job.count(Phase::Failed) > 0; }

/// Whether a rerun of a prerequisite, near or far, has yet to reach the job.
bool has_rerun_upstream(const JobSummary& job, const client::Jobs& jobs) {
  std::set<client::JobPointer> seen;  // which also keeps each of them alive
  std::vector<const JobSummary*> frontier = {&job};
  while (!frontier.empty()) {
    const JobSummary& dependent = *frontier.back();
    frontier.pop_back();
    for (size_t entry = 0; entry < dependent.bindings.size(); ++entry) {
      const Binding& binding = dependent.bindings[entry];
      if (!binding.end || binding.end->met) continue;
      const client::JobPointer prerequisite = jobs.prerequisite(dependent, entry);
      if (!prerequisite) continue;
      if (!prerequisite->summary.current || prerequisite->summary.run != binding.end->run) return true;
      if (seen.contains(prerequisite)) continue;
      seen.insert(prerequisite);
      frontier.push_back(&prerequisite->summary);
    }
  }
  return false;
}

}  // namespace

AwaitedJob::AwaitedJob(JobSummary first, Clock::time_point now)
    : job_(std::move(first)), most_unfinished_(job_.unfinished()), moving_since_(now) {
  if (job_.has_ended) {
    state_ = has_failures(job_) && !job_.bindings.empty() ? State::MayRevive : State::Ended;
  }
}

void AwaitedJob::update(const client::Jobs& jobs, Clock::time_point now) {
  const client::JobPointer present = jobs.find(job_.id.ns, job_.id.name);
  // A job's last status counts, though it was deleted straight after.
  if (const client::JobPointer last = jobs.last_of(job_.id.uid)) job_ = last->summary;
  if (!present || present->summary.id.uid != job_.id.uid) {
    state_ = job_.has_ended ? State::Ended : State::Deleted;
    return;
  }
  if (job_.unfinished() >= most_unfinished_ && job_.count(Phase::Running) == 0) moving_since_ = now;
  most_unfinished_ = std::max(most_unfinished_, job_.unfinished());
  if (!job_.has_ended) {
    state_ = State::Unfinished;
  } else if (has_failures(job_) && has_rerun_upstream(job_, jobs)) {
    state_ = State::MayRevive;
  } else {
    state_ = State::Ended;
  }
}

std::optional<Duration> AwaitedJob::time_left(Clock::time_point now) const {
  const auto left = static_cast<int64_t>(job_.unfinished());
  const auto done = static_cast<int64_t>(most_unfinished_) - left;
  const auto elapsed = std::chrono::floor<Duration>(now - moving_since_);
  if (is_over() || done == 0 || left == 0 || elapsed < 1s) return std::nullopt;
  return 1s + (elapsed * left / done);
}

}  // namespace batchjob::cli
