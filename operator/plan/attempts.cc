#include "plan/attempts.h"

#include "model/names.h"
#include "plan/child_review.h"
#include "plan/namespace.h"
#include "plan/retry.h"
#include "plan/stopping.h"

namespace batchjob::plan {
namespace {

using Result = AttemptResult::Kind;

/// All that a record has room for.
constexpr unsigned kMaxAttemptsCounted = 15;

auto pods_of(const Job& job, Index child) {
  const auto& pods = job.pods.all();
  return std::pair(pods.lower_bound({child, 0}), pods.lower_bound({child + 1, 0}));
}

bool was_stopped_by_us(const Pod& pod) { return pod.seen.stop && pod.seen.stop->ours(); }

/// The job ended while this pod was out of the watch, and has been reopened since.
bool exited_before_reopening(const Job& job, const Pod& pod) {
  const ObservedPod& seen = pod.seen;
  const Checkpoint& checkpoint = job.checkpoint();
  const bool was_reopened = checkpoint.opened > job.created;
  return was_reopened && seen.run < checkpoint.run && seen.exit && seen.exit->at && *seen.exit->at < checkpoint.opened;
}

/// It was bound to fail when the rerun came, so the rerun is meant for its child too.
bool predates_rerun(const Job& job, const Pod& pod) {
  if (pod.ended_before_rerun || exited_before_reopening(job, pod)) return true;
  if (pod.rerun_at_end && *pod.rerun_at_end < job.checkpoint().rerun) return true;
  return was_stopped_by_us(pod) && pod.seen.stop->rerun < job.checkpoint().rerun;
}

/// Only a child's first loss slows the whole job, so that one child's bad luck does not hold up its siblings.
void slow_down(Job& job, Index child, const Cause& cause, Time now) {
  const bool is_first = job.children.backoff.lost(child, cause, now);
  if (is_first) job.throttle.lost(cause, now);
}

void record_failure(Job& job, const Attempt& attempt, const Pod& pod, const AttemptResult& result, Time now) {
  const Failure::Sample sample{pod_name(job.id, attempt.pod), pod.seen.node, result.exit.at.value_or(now),
                               result.exit.log};
  job.progress.add_failure(attempt.child, {.cause = result.cause(), .exit_code = result.exit.code, .sample = sample});
  const StopOrder* order = order_for(job.spec(), attempt.child, !pod.seen.node.empty());
  if (order != nullptr && !order->indexes) job.progress.set_cause({Cause::Kind::Order, order->reason});
}

AttemptRecord record_of(const Job& job, const Attempt& attempt, const Pod& pod, AttemptResult result, Time now) {
  const ObservedPod& seen = pod.seen;
  AttemptRecord record = sighted_attempt(attempt.pod, seen, std::move(result));
  // The pod knows best, since a rerun may have begun the count again while it was out of the watch.
  if (record.number == 0) record.number = attempt.number;
  record.restores = job.checkpoint().uids.size() - 1;
  // Nothing tells when a lost pod ended, so its attempt ends when we give it up.
  const Time end = record.result.exit.at.value_or(std::chrono::floor<std::chrono::seconds>(now));
  record.result.exit.at = std::max(end, record.started.value_or(end));
  return record;
}

}  // namespace

Attempt attempt_of(const Job& job, Index child) {
  const ChildRecord record = job.progress.child(child);
  return {child, record.attempts + 1U, {child, record.ordinal}};
}

std::optional<Attempt> attempt_in(const Job& job, PodId pod) {
  if (!is_managed(job.stage()) || pod.index >= job.spec().size) return std::nullopt;
  const Attempt attempt = attempt_of(job, pod.index);
  if (job.progress.child(pod.index).outcome != Outcome::Open || attempt.pod != pod) return std::nullopt;
  return attempt;
}

const Pod* pod_of_attempt(const Job& job, Index child) {
  if (job.progress.child(child).outcome != Outcome::Open) return nullptr;
  const auto found = job.pods.all().find(attempt_of(job, child).pod);
  return found == job.pods.all().end() ? nullptr : &found->second;
}

bool has_live_pod(const Job& job, Index child) {
  const auto [first, last] = pods_of(job, child);
  return std::any_of(first, last, [](const auto& entry) { return is_live(entry.second.state); });
}

bool result_is_stored(const Job& job, PodId pod) {
  return pod.index >= job.spec().size || job.progress.stored(pod.index);
}

void review_pods_of(Job& job, Index child) {
  const auto [first, last] = pods_of(job, child);
  std::for_each(first, last, [&](const auto& entry) { job.pods.review(entry.first); });
}

void review_children_in(Job& job, PodId pod) {
  if (is_readable(job.stage()) && pod.index < job.spec().size) job.children.review(pod.index);
}

void record_result(Job& job, const Attempt& attempt, const Pod& pod, const AttemptResult& result, Time now) {
  ChildRecord record = job.progress.child(attempt.child);
  ++record.ordinal;
  if (result.kind != Result::NeverStarted) record.attempts = std::min(attempt.number, kMaxAttemptsCounted);
  const bool lost_before_start = result.kind == Result::NeverStarted && !was_stopped_by_us(pod);
  if (!lost_before_start) job.children.backoff.forget(attempt.child);

  if (result.kind == Result::Succeeded) {
    record.outcome = Outcome::Succeeded;
  } else if (predates_rerun(job, pod)) {
    record.attempts = 0;
  } else if (result.kind == Result::NeverStarted) {
    if (lost_before_start) slow_down(job, attempt.child, result.cause(), now);
  } else if (!should_retry(job.spec().retry, record.attempts, result)) {
    record.outcome = Outcome::Failed;
    record_failure(job, attempt, pod, result, now);
  }
  if (result.kind != Result::NeverStarted) {
    AttemptRecord kept = record_of(job, attempt, pod, result, now);
    kept.ended_child = record.outcome != Outcome::Open;
    job.space.totals_of(kept.queue).cost += cost_of(kept);
    job.progress.add_attempt(std::move(kept));
  }
  change_child(job, attempt.child, record);
  job.handoff.result_seen(now);
}

void pass_over_name(Job& job, const Attempt& attempt) {
  ChildRecord record = job.progress.child(attempt.child);
  ++record.ordinal;
  change_child(job, attempt.child, record);
}

}  // namespace batchjob::plan
