#pragma once

#include "plan/scheduler.h"

// A queue's `jobStateTimeLimitActions`.
namespace batchjob::plan {

/// Notes since when the job is blocked, and cancels it once that is longer than its queue allows. Returns when to call
/// it again. Call it when the scheduler knows what the job needs.
std::optional<Time> follow_time_limits(Job& job, const Scheduler& scheduler, Time now);

}  // namespace batchjob::plan
