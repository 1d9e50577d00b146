#include "plan/job_upkeep.h"

#include "plan/attempts.h"

namespace batchjob::plan {
namespace {

constexpr Duration kLongestMirrorDelay = 30s;

/// A wide array's Job has long lists of indexes, and one child more or less tells little about it.
Duration mirror_every(const JobSpec& spec) { return std::clamp<Duration>(spec.size * 1ms, 1s, 10s); }

PodCounts count_pods(const Job& job, int64_t run) {
  PodCounts counts;
  for (const auto& [id, pod] : job.pods.all()) {
    if (!is_live(pod.state) || pod.seen.run != run || !holds_attempt(job, id)) continue;
    ++counts.active;
    if (pod.seen.running) ++counts.ready;
  }
  return counts;
}

ChangeJob::SetStatus status_for(const Job& job, int64_t number, const Runs::Run& run) {
  using Of = ChangeJob::SetStatus::Of;
  const StatusWrites::Content& stored = job.status.stored().value();
  const PodCounts pods = count_pods(job, number);
  if (number == stored.run) return {Of::CurrentRun, job.status.stored_count(), pods, run.job.activity, stored.ended};
  return {Of::EarlierRun, 0, pods, run.job.activity, pods.active == 0};
}

std::optional<Duration> mirror_to_job(Job& job, int64_t number, const Runs::Run& run, Clocks now,
                                      const Traffic& traffic, Actions& actions) {
  const StatusWrites::Content& stored = job.status.stored().value();
  const bool is_current = number == stored.run;
  Duration due = due_when_quiet(run.status_set_at, kLongestMirrorDelay, traffic.quiet_from);
  if (!(is_current && stored.ended)) due = std::max(due, run.status_set_at + mirror_every(job.spec()));
  if (now.uptime < due) return due;

  // Kueue refuses this change to a Job that it has admitted, and the status must not wait for it.
  const int64_t parallelism = indexed_job_parallelism(job.spec());
  if (is_current && parallelism != run.job.parallelism && !run.last_change_refused) {
    ask_once(job, ChangeJob{job.id, number, run.job.uid, ChangeJob::SetParallelism{parallelism}}, actions);
  } else if (const ChangeJob::SetStatus status = status_for(job, number, run); status != run.status) {
    ask_once(job, ChangeJob{job.id, number, run.job.uid, status}, actions);
  }
  return std::nullopt;
}

bool has_unfinished_dependent(const Job& job) {
  return std::ranges::any_of(job.links.dependents(), [](const Job* other) { return !other->progress.finished(); });
}

}  // namespace

std::optional<Duration> mirror_to_jobs(Job& job, Clocks now, const Traffic& traffic, Actions& actions) {
  const auto& stored = job.status.stored();
  std::optional<Duration> again;
  for (const auto& [number, run] : job.runs.all()) {
    if (!stored || number > stored->run || run.job.state != ObservedJob::State::Open) continue;
    if (job.outstanding.contains({Request::Kind::ChangeJob, number})) continue;
    again = earliest(again, mirror_to_job(job, number, run, now, traffic, actions));
  }
  return again;
}

std::optional<Duration> expire(Job& job, Clocks now, Actions& actions) {
  const bool done = is<stage::Announced>(job.stage()) && job.progress.all_stored() && job.pods.all().empty();
  if (!done || !job.spec().ttl) return std::nullopt;
  if (job.checkpoint().history.unowned_from) return std::nullopt;  // its pages would stay behind
  const Duration left = job.checkpoint().end.value().at + *job.spec().ttl - now.time;
  if (left > 0s) return now.uptime + left;

  if (job.spec().delete_after_ttl && !has_unfinished_dependent(job)) {
    ask_once(job, DeleteBatchJob{job.id}, actions);
    return std::nullopt;
  }
  for (const auto& [number, run] : job.runs.all()) {
    if (run.job.state == ObservedJob::State::Deleting) continue;
    ask_once(job, ChangeJob{job.id, number, run.job.uid, ChangeJob::Delete{}}, actions);
  }
  return std::nullopt;
}

}  // namespace batchjob::plan
