#pragma once

#include "plan/job.h"

// Which attempts are in which pod. A pod has one, unless it is a pack.
namespace batchjob::plan {

/// The attempt that an open child is making, or will make next.
AttemptId attempt_of(const Job& job, Index child);
/// Counted from the last rerun.
unsigned attempt_number_of(const Job& job, Index child);
/// Not if its result has been recorded already, or nobody wants it.
bool is_current(const Job& job, AttemptId attempt);

/// Whether any attempt in the pod is current. For another node than the main one: whether its end is yet to be
/// recorded.
bool holds_attempt(const Job& job, PodId pod);
/// Whether no result has been recorded for a pod with this name, which is no pack's.
bool is_unused_name(const Job& job, PodId pod);

/// Null if the child's attempt has no pod yet.
const Pod* pod_of_attempt(const Job& job, Index child);
/// Whether `rerunIndexes` has named the child since this pod of it was made. The pod may have been unseen at the time.
bool must_run_again(const Job& job, Index child, const Pod& pod);

/// Whether any pod of the child, of this attempt or of an earlier one, may still be running.
bool has_live_pod(const Job& job, Index child);
/// Whether all that was recorded of the pod's attempts is stored.
bool results_are_stored(const Job& job, PodId pod);

void review_pods_of(Job& job, Index child);
void review_children_in(Job& job, PodId pod);

/// Has the next pod take another name, since a pod that is not ours has this one.
void pass_over_name(Job& job, PodId pod);

}  // namespace batchjob::plan
