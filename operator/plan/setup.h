#pragma once

#include "plan/scheduler.h"

// What a job needs before it may have pods: its definition, its queue's consent, and its run's Job.
namespace batchjob::plan {

/// Moves the job to the stage that it has reached, and records in its checkpoint what that stage means.
/// Call it when its pods and its children are reviewed.
void advance_stage(Job& job, const Scheduler& scheduler, Time now);

/// Asks for what the job's stage is waiting for. Returns whether that has changed the job, which then needs a review.
bool ask_for_setup(Job& job, Actions& actions);

/// Takes in the job's spec, as it was loaded or edited.
void set_request(Job& job, JobRequest request);

void take_definition(Job& job, DefinitionCopy copy);
void note_no_definition(Job& job, const DefinitionUnusable& lack);
void note_no_job(Job& job, const JobNotCreated& lack);

}  // namespace batchjob::plan
