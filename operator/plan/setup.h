#pragma once

#include "plan/scheduler.h"

// What a job needs before it may have pods: its definition, its queue's consent, and its run's Job.
namespace batchjob::plan {

/// Moves the job to the stage that it has reached, and records in its checkpoint what that stage means.
/// Call it when its pods and its children are reviewed.
void advance_stage(Job& job, const Scheduler& scheduler, Time now);

/// Whether the job needs a Job, and that of its run has ended. A Job cannot be opened again.
bool needs_new_run(const Job& job);

/// Asks for what the job's stage is waiting for.
void ask_for_setup(Job& job, Actions& actions);

/// Takes in the job's spec, as it was loaded or edited.
void set_request(Job& job, JobRequest request);

void take_definition(Job& job, DefinitionCopy copy);
void note_no_definition(Job& job, const DefinitionUnusable& lack);
void note_no_job(Job& job, const JobNotCreated& lack);

}  // namespace batchjob::plan
