#include "plan/child_review.h"

#include "plan/attempts.h"
#include "plan/gate.h"
#include "plan/nodes.h"
#include "plan/outdated.h"
#include "plan/rerun.h"
#include "plan/stopping.h"

namespace batchjob::plan {
namespace {

bool has_successor(const Job& job, Index index) { return index + 1 < job.spec().size && job.is_sequential(); }

void set_outcome(Job& job, Index index, Outcome outcome) {
  ChildRecord record = job.progress.child(index);
  if (record.outcome == outcome) return;
  record.outcome = outcome;
  change_child(job, index, record);
}

void fail_child(Job& job, Index index, const Cause& cause) {
  job.progress.add_failure(index, {.cause = cause});
  job.children.backoff.forget(index);
  set_outcome(job, index, Outcome::Failed);
}

void make_ready(Job& job, Index index) {
  // If a main node is lost unseen, as in a restore, the other nodes have used its attempt's names.
  const std::optional<NodeProgress>& nodes = job.checkpoint().nodes;
  if (nodes && nodes->ordinal >= attempt_of(job, index).ordinal) {
    pass_over_name(job, PodId(attempt_of(job, index)));
  } else {
    job.children.set_ready(index, true);
  }
}

/// An unfinished child whose attempt has no pod. Returns its phase, if it stays unfinished.
Phase review_waiting(Job& job, Index index) {
  const ChildRecord record = job.progress.child(index);
  const Gate gate = gate_of(job, index);
  if (const auto* failing = std::get_if<stage::Failing>(&job.stage())) {
    job.progress.set_cause(failing->cause);
    fail_child(job, index, failing->cause);
  } else if (gate.failed) {
    set_outcome(job, index, Outcome::DependencyFailed);
  } else if (const StopOrder* order = order_for(job, index, false)) {
    const Cause cause{Cause::Kind::Order, order->reason};
    if (!order->indexes) job.progress.set_cause(cause);
    fail_child(job, index, cause);
  } else if (gate.skips || record.outcome == Outcome::Skipping) {
    set_outcome(job, index, gate.waits ? Outcome::Skipping : Outcome::Skipped);
  } else if (!gate.waits && job.spec().sizing == Sizing::Empty) {
    set_outcome(job, index, Outcome::Succeeded);
  } else if (!gate.waits) {
    const bool stored = job.progress.stored(index) && !gate.sibling_unstored;
    const bool last_pods_are_over = !has_live_pod(job, index) && other_nodes_are_over(job);
    if (stored && last_pods_are_over && !job.children.backoff.delays(index)) make_ready(job, index);
    return Phase::Runnable;
  }
  return Phase::Pending;
}

std::optional<Phase> review_child(Job& job, Index index) {
  const Outcome outcome = job.progress.child(index).outcome;
  if (outcome == Outcome::DependencyFailed && !gate_of(job, index).failed) reopen(job, index);
  if (is_failure(outcome)) return Phase::Failed;
  if (outcome == Outcome::Succeeded) return Phase::Succeeded;
  if (outcome == Outcome::Skipped) return std::nullopt;
  if (const Pod* pod = pod_of_attempt(job, index)) {
    job.children.backoff.skip_retry_delay(index);  // a restart may have guessed at one
    return phase_of(pod->seen);
  }
  return review_waiting(job, index);
}

/// A dependent loses nothing if results reach it in batches while it has children ready, or can have none.
bool is_awaited(const Job& job, Index index) {
  const auto is_idle = [](const Job* dependent) {
    return dependent->children.ready().empty() && !waits_as_a_whole(*dependent);
  };
  return job.progress.child(index).outcome == Outcome::Open || has_successor(job, index) || job.progress.finished() ||
         job.links.is_named(index) || std::ranges::any_of(job.links.n_to_n_dependents(), is_idle);
}

void review_with_successor(Job& job, Index index) {
  job.children.review(index);
  if (has_successor(job, index)) job.children.review(index + 1);
}

}  // namespace

// A change of outcome puts the child up for review again, and that review sets the phase that goes with it.
void review_children(Job& job) {
  while (const std::optional<Index> index = job.children.take_next_to_review()) {
    job.children.set_ready(*index, false);
    job.children.set_phase(*index, review_child(job, *index));
    review_outdated(job, *index);
  }
}

void change_child(Job& job, Index index, ChildRecord record) {
  job.progress.set_child(index, record);
  review_with_successor(job, index);
  if (is_awaited(job, index)) job.progress.ask_for_write(Urgency::Now);
}

void note_children_stored(Job& job, const std::vector<Index>& children) {
  for (const Index index : children) {
    review_with_successor(job, index);
    review_pods_of(job, index);
  }
}

}  // namespace batchjob::plan
