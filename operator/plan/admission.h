#pragma once

#include "plan/scheduler.h"

// A LimitRange, a RuntimeClass or a webhook may add to what a pod requests. Pods count as they are admitted, so a job
// learns from each one what its next will need.
namespace batchjob::plan {

/// A pod of that run, or its dry run, was admitted so.
void note_admission(Job& job, int64_t run, Admission admission, Scheduler& scheduler, Time now);

/// Whether a pod with this claim could pass its environment's limit, for all that we know of admission there.
bool needs_dry_run(const Job& job, const Claim& claim, const Scheduler& scheduler, Time now);

/// If only admission makes the job's pods too large ever to fit, takes that for a refusal. Its rules may change, and
/// only another try would tell.
void refuse_if_admitted_too_large(Job& job, const Scheduler& scheduler, Time now);

}  // namespace batchjob::plan
