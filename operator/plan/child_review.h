#pragma once

#include "plan/attempt_result.h"
#include "plan/job.h"

// The ways in which a child's record changes.
namespace batchjob::plan {

/// Brings a child's outcome and phase into line with its pod, its prerequisites and the job's spec.
void review_child(Job& job, Index index);

/// Has the child's next pod take another name, since a pod that is not its attempt has this one.
void pass_over_name(Job& job, Index index);

/// Records the result of a child's current pod, so that its next pod has another name.
void record_result(Job& job, PodId id, const Attempt& attempt, const AttemptResult& result, Time now);

}  // namespace batchjob::plan
