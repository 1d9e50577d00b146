#include "plan/child_review.h"

#include "base/text.h"
#include "model/names.h"
#include "plan/failures.h"
#include "plan/gate.h"
#include "plan/rerun.h"
#include "plan/retry.h"
#include "plan/stopping.h"

namespace batchjob::plan {
namespace {

void set_outcome(Job& job, Index index, Outcome outcome) {
  ChildRecord record = job.progress.children[index];
  if (record.outcome == outcome) return;
  record.outcome = outcome;
  job.set_record(index, record);
}

void fail(Job& job, Index index, const std::string& reason, bool whole_job) {
  add_failure(job.progress.failures, index, {.reason = reason});
  if (whole_job) job.progress.reason = head(reason, 1024);
  job.backoff.forget(index);
  set_outcome(job, index, Outcome::Failed);
}

bool has_live_pod(const Job& job, Index index) {
  for (auto pod = job.pods.lower_bound({index, 0}); pod != job.pods.end() && pod->first.index == index; ++pod) {
    if (pod->second.live) return true;
  }
  return false;
}

/// An unfinished child with no current pod. Returns its phase, if it stays unfinished.
Phase review_waiting(Job& job, Index index) {
  const ChildRecord record = job.progress.children[index];
  const Gate gate = record.attempts > 0 ? Gate{} : gate_of(job, index);  // one that started is not held back again
  if (!job.fatal.empty()) {
    fail(job, index, job.fatal, true);
  } else if (gate.failed) {
    set_outcome(job, index, Outcome::DependencyFailed);
  } else if (const StopOrder* order = order_for(job.spec, index, false)) {
    fail(job, index, order->reason, !order->indexes);
  } else if (gate.skips || record.outcome == Outcome::Skipping) {
    set_outcome(job, index, gate.waits ? Outcome::Skipping : Outcome::Skipped);
  } else if (!gate.waits) {
    const bool stored = job.children.stored(index) && !gate.previous_unstored;
    if (stored && !has_live_pod(job, index) && !job.backoff.delays(index)) job.runnable.insert(index);
    return Phase::Runnable;
  }
  return Phase::Pending;
}

std::optional<Phase> review_phase(Job& job, Index index) {
  const ChildRecord record = job.progress.children[index];
  if (record.outcome == Outcome::DependencyFailed && !gate_of(job, index).failed) reopen(job, index);
  if (is_failure(record.outcome)) return Phase::Failed;
  if (record.outcome == Outcome::Succeeded) return Phase::Succeeded;
  if (record.outcome == Outcome::Skipped) return std::nullopt;

  const auto current = job.pods.find({index, record.ordinal});
  if (current == job.pods.end() || record.outcome != Outcome::Open) return review_waiting(job, index);
  return phase_of(current->second.pod);
}

/// Only a child's first loss slows the whole job, so that one child's bad luck does not hold up its siblings.
void slow_down(Job& job, Index index, const std::string& cause, Time now) {
  if (job.backoff.lost(index, cause, now)) job.throttle.lost(cause, now);
}

}  // namespace

// A change of outcome puts the child up for review again, and that review sets the phase that goes with it.
void review_child(Job& job, Index index) {
  job.runnable.erase(index);
  job.children.set_phase(index, review_phase(job, index));
}

void pass_over_name(Job& job, Index index) {
  ChildRecord record = job.progress.children[index];
  ++record.ordinal;
  job.set_record(index, record);
}

void record_result(Job& job, PodId id, const Attempt& attempt, const AttemptResult& result, Time now) {
  using Kind = AttemptResult::Kind;
  const PodState& pod = attempt.pod;
  ChildRecord record = job.progress.children[id.index];
  ++record.ordinal;
  const bool stopped_by_us = pod.stop && pod.stop->ours();
  const bool lost_before_start = result.kind == Kind::NeverStarted && !stopped_by_us;
  if (!lost_before_start) job.backoff.forget(id.index);
  if (result.kind != Kind::NeverStarted) record.attempts = std::min(record.attempts + 1U, 15U);

  if (result.kind == Kind::Succeeded) {
    record.outcome = Outcome::Succeeded;
  } else if (attempt.ended_before_rerun || (stopped_by_us && pod.stop->rerun < job.progress.rerun)) {
    record.attempts = 0;  // it was bound to fail when the rerun came, so the rerun is meant for it too
  } else if (result.kind == Kind::NeverStarted) {
    if (lost_before_start) slow_down(job, id.index, "A pod was lost before it started: " + result.cause(), now);
  } else if (!should_retry(job.spec.retry, record.attempts, result)) {
    record.outcome = Outcome::Failed;
    const Failure::Sample sample{pod_name(job.id, id), pod.node, result.exit.at.value_or(now), result.exit.log};
    add_failure(job.progress.failures, id.index,
                {.reason = result.cause(), .exit_code = result.exit.code, .sample = sample});
    const StopOrder* order = order_for(job.spec, id.index, !pod.node.empty());
    if (order != nullptr && !order->indexes) job.progress.reason = head(order->reason, 1024);
  }
  job.set_record(id.index, record);
  job.unsent_result = earliest(job.unsent_result, now);
}

}  // namespace batchjob::plan
