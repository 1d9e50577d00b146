#pragma once

#include "plan/attempt_result.h"
#include "plan/job.h"

// Which attempt runs in which pod, and what its result does to its child. No other part knows that a pod holds one
// attempt and that an attempt has one pod.
namespace batchjob::plan {

/// One try of a child, from its launch until its result is recorded.
struct Attempt {
  Index child = 0;
  unsigned number = 1;  ///< Counted from the last rerun.
  PodId pod;
};

/// The attempt that an open child is making, or will make next.
Attempt attempt_of(const Job& job, Index child);
/// Nothing if the pod's result has been recorded already, or nobody wants it.
std::optional<Attempt> attempt_in(const Job& job, PodId pod);

/// Null if the child's attempt has no pod yet.
const Pod* pod_of_attempt(const Job& job, Index child);
/// Whether any pod of the child, of this attempt or of an earlier one, may still be running.
bool has_live_pod(const Job& job, Index child);
/// Whether all that was recorded of the pod's attempt is stored.
bool result_is_stored(const Job& job, PodId pod);

void review_pods_of(Job& job, Index child);
void review_children_in(Job& job, PodId pod);

/// Ends the attempt. The child succeeds, fails, or gets another, whose pod has another name.
void record_result(Job& job, const Attempt& attempt, const Pod& pod, const AttemptResult& result, Time now);
/// Has the attempt take another pod name, since a pod that is not its own has this one.
void pass_over_name(Job& job, const Attempt& attempt);

}  // namespace batchjob::plan
