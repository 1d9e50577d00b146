#pragma once

#include "plan/job.h"

// What the results of a pod's attempts do to their children.
namespace batchjob::plan {

/// Ends each current attempt in the pod. Its child succeeds, fails, or gets another. `result` is the whole pod's.
void record_results(Job& job, PodId id, const Pod& pod, const AttemptResult& result, Time now);

/// For a job that has just been loaded: has each child that awaits a retry wait out its `backoffSeconds`.
void resume_retry_delays(Job& job, Time now);

}  // namespace batchjob::plan
