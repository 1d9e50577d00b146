#pragma once

#include "plan/job.h"

namespace batchjob::plan {

/// Has the job go on under a new Job. A Job's failures cannot be taken back, so whatever reopens a child does this.
void begin_run(Job& job);

/// Whether the spec asks for a rerun that has not been acted on.
bool wants_rerun(const Job& job);
/// Gives the children that failed on their own account a fresh set of attempts, and those of `rerunIndexes` too.
void rerun(Job& job);

/// Whether that rerun comes with other entries in `dependsOn` than the job's bindings are for.
bool mends_dependencies(const Job& job, const JobSpec& spec);

/// Takes back all that the earlier entries have decided. The job must not be linked to any prerequisite.
void mend_dependencies(Job& job);

/// Notes what the spec says, if the checkpoint does not have that yet.
void note_first_spec(Job& job);

/// Takes back one child's result, in a new run.
void reopen(Job& job, Index index);

}  // namespace batchjob::plan
