#pragma once

#include "plan/job.h"

namespace batchjob::plan {

/// Has the job go on under a new Job. A Job's failures cannot be taken back, so whatever reopens a child does this.
void begin_run(Job& job);

/// Whether the spec asks for a rerun that has not been acted on.
bool wants_rerun(const Job& job);
/// Gives the children that failed on their own account a fresh set of attempts.
void rerun(Job& job);

/// Takes back one child's failure, in a new run.
void reopen(Job& job, Index index);

}  // namespace batchjob::plan
