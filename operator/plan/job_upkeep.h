#pragma once

#include "plan/job.h"

// The writes that follow from a job's stored status. Each function returns the uptime at which to call it again.
namespace batchjob::plan {

/// Keeps each of the job's Kubernetes Jobs true to its stored status.
std::optional<Duration> mirror_to_jobs(Job& job, Clocks now, const Traffic& traffic, Actions& actions);

/// Removes a finished job's Jobs, and perhaps the job, when its TTL has passed.
std::optional<Duration> expire(Job& job, Clocks now, Actions& actions);

}  // namespace batchjob::plan
