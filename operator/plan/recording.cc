#include "plan/recording.h"

#include "model/names.h"
#include "plan/attempt_result.h"
#include "plan/attempts.h"
#include "plan/child_review.h"
#include "plan/namespace.h"
#include "plan/nodes.h"
#include "plan/pack_results.h"
#include "plan/retry.h"
#include "plan/stopping.h"

namespace batchjob::plan {
namespace {

using Result = AttemptResult::Kind;

/// All that a record has room for.
constexpr unsigned kMaxAttemptsCounted = 15;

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
  // A pack keeps its failures to itself until it ends, so any of them may be older than the rerun.
  if (pod.seen.pack) return pod.seen.pack->rerun < job.checkpoint().rerun;
  if (pod.ended_before_rerun || exited_before_reopening(job, pod)) return true;
  if (pod.rerun_at_end && *pod.rerun_at_end < job.checkpoint().rerun) return true;
  return was_stopped_by_us(pod) && pod.seen.stop->rerun < job.checkpoint().rerun;
}

/// Only a child's first loss slows the whole job, so that one child's bad luck does not hold up its siblings.
void slow_down(Job& job, Index child, const Cause& cause, Time now) {
  const bool is_first = job.children.backoff.lost(child, waiting::PodLost{cause}, now);
  if (is_first) job.throttle.lost(cause, now);
}

void record_failure(Job& job, const Pod& pod, const EndedAttempt& attempt, Time now) {
  const AttemptResult& result = attempt.result;
  const Index child = attempt.id.index;
  const Failure::Sample sample{pod_name(job.id, attempt.pod), pod.seen.node, result.exit.at.value_or(now),
                               result.exit.log};
  job.progress.add_failure(child, {.cause = result.cause(), .exit_code = result.exit.code, .sample = sample});
  const StopOrder* order = order_for(job, child, !pod.seen.node.empty());
  if (order != nullptr && !order->indexes) job.progress.set_cause({Cause::Kind::Order, order->reason});
  follow_early_stop(job);
}

void prepare_retry(Job& job, Index child, ChildRecord& record, const AttemptResult& result, Time now) {
  const RetryStrategy& strategy = job.spec().retry;
  if (const double factor = memory_factor_after(strategy, result); factor > 1) {
    record.memory = job.progress.number_of_memory_factor(job.checkpoint().memory_factor_of(record) * factor);
  }
  if (strategy.backoff > 0s) job.children.backoff.delay_retry(child, now + delay_after(strategy, record.attempts));
}

AttemptRecord record_of(const Job& job, const Pod& pod, const EndedAttempt& attempt, Time now) {
  AttemptRecord record = sighted_attempt(pod.seen, attempt);
  // The pod knows best, since a rerun may have begun the count again while it was out of the watch.
  if (record.number == 0) record.number = attempt_number_of(job, attempt.id.index);
  record.restores = job.checkpoint().uids.size() - 1;
  // Nothing tells when a lost pod ended, so its attempt ends when we give it up.
  const Time end = record.result.exit.at.value_or(std::chrono::floor<std::chrono::seconds>(now));
  record.result.exit.at = std::max(end, record.started.value_or(end));
  return record;
}

void keep_record(Job& job, AttemptRecord record) {
  job.space.totals_of(record.queue).cost += cost_of(record);
  job.progress.add_attempt(std::move(record));
}

/// Whether an attempt counts against its child's retry strategy.
enum class Counting : uint8_t { Counts, Free };

void record_result(Job& job, const Pod& pod, const EndedAttempt& attempt, Counting counting, Time now) {
  const AttemptResult& result = attempt.result;
  const Index child = attempt.id.index;
  const bool started = result.kind != Result::NeverStarted;
  const bool lost_before_start = !started && !was_stopped_by_us(pod) && result.cause().kind != Cause::Kind::Unwanted;
  const bool counts = started && counting == Counting::Counts;

  ChildRecord record = job.progress.child(child);
  const bool runs_again = must_run_again(job, child, pod);
  record.runs_again = false;
  ++record.ordinal;
  if (counts) record.attempts = std::min(attempt_number_of(job, child), kMaxAttemptsCounted);
  if (!lost_before_start) job.children.backoff.forget(child);

  if (result.kind == Result::Succeeded && !runs_again) {
    record.outcome = Outcome::Succeeded;
    job.progress.set_outputs(pod.seen.outputs);
  } else if (runs_again || predates_rerun(job, pod)) {
    record = record.afresh();
  } else if (lost_before_start) {
    slow_down(job, child, result.cause(), now);
  } else if (counts && !should_retry(job.spec().retry, record.attempts, result)) {
    record.outcome = Outcome::Failed;
    record_failure(job, pod, attempt, now);
  } else if (counts) {
    prepare_retry(job, child, record, result, now);
  }
  if (started) {
    AttemptRecord kept = record_of(job, pod, attempt, now);
    kept.ended_child = record.outcome != Outcome::Open;
    keep_record(job, std::move(kept));
  }
  change_child(job, child, record);
}

/// Its end changes nothing for the job, unless it never started.
void record_other_node(Job& job, const Pod& pod, const EndedAttempt& attempt, Time now) {
  if (attempt.result.kind != Result::NeverStarted) {
    AttemptRecord kept = record_of(job, pod, attempt, now);
    if (kept.result.cause().kind == Cause::Kind::Unwanted) kept.result.kind = Result::Stopped;
    keep_record(job, std::move(kept));
  } else if (has_main_node(job, attempt.pod)) {
    give_up_nodes(job, to_text(attempt.result.cause()));
  }
  job.progress.end_node(attempt.id.ordinal, attempt.pod.node_index());
  job.children.review(0);
}

void record_given_up(Job& job, const Pod& pod, EndedAttempt attempt, Time now) {
  if (attempt.result.kind != Result::NeverStarted) attempt.result.kind = Result::Stopped;
  attempt.result.status_reason = {Cause::Kind::Unwanted, std::string(kNodesGivenUp)};
  record_result(job, pod, attempt, Counting::Free, now);
  if (job.nodes.setbacks) job.children.backoff.delay_retry(0, now + job.nodes.next_delay);
}

/// An order that stops a pack may be meant for some of its children only, and each has its own reason.
void record_in_pack(Job& job, const Pod& pod, EndedAttempt attempt, Time now) {
  Cause& cause = attempt.result.status_reason;
  Counting counting = Counting::Counts;
  if (cause.kind == Cause::Kind::Order) {
    if (const StopOrder* order = order_for(job, attempt.id.index, true)) {
      cause.detail = order->reason;
    } else {
      cause = {Cause::Kind::Unwanted, "Stopped by an order that is for another child, or has been withdrawn"};
      counting = Counting::Free;
    }
  }
  record_result(job, pod, attempt, counting, now);
}

}  // namespace

// The status keeps no time for each child. Where the attempt's record has left it too, the whole delay starts over.
void resume_retry_delays(Job& job, Time now) {
  const RetryStrategy& strategy = job.spec().retry;
  if (strategy.backoff == 0s) return;
  std::map<Index, Time> ends;
  for (const AttemptRecord& attempt : job.checkpoint().history.newest.records()) {
    if (attempt.node_index) continue;
    ends[attempt.id.index] = attempt.result.exit.at.value_or(now) + 1s;  // it was rounded down
  }
  for (Index child = 0; child < job.spec().size; ++child) {
    const ChildRecord record = job.progress.child(child);
    if (record.outcome != Outcome::Open || record.attempts == 0) continue;
    const Time end = ends.contains(child) ? std::min(ends.at(child), now) : now;
    job.children.backoff.delay_retry(child, end + delay_after(strategy, record.attempts));
  }
}

void record_results(Job& job, PodId id, const Pod& pod, const AttemptResult& result, Time now) {
  if (id.is_other_node()) {
    record_other_node(job, pod, only_attempt(id, pod.seen, result), now);
    return;
  }
  job.handoff.result_seen(now);
  if (job.checkpoint().has_given_up(id.attempt()) && result.kind != Result::Succeeded) {
    record_given_up(job, pod, only_attempt(id, pod.seen, result), now);
    return;
  }
  if (!id.is_pack()) {
    record_result(job, pod, only_attempt(id, pod.seen, result), Counting::Counts, now);
    return;
  }
  if (pod.seen.report) job.pace.add(*pod.seen.pack, *pod.seen.report);
  for (EndedAttempt& attempt : attempts_in_pack(id, pod.seen, result)) {
    if (is_current(job, attempt.id)) record_in_pack(job, pod, std::move(attempt), now);
  }
}

}  // namespace batchjob::plan
