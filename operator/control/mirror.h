#pragma once

#include "control/record.h"

namespace batchjob::control {

/// Keeps each of a job's Jobs true to its stored status.
void mirror_to_jobs(const Context& context, Record& record);

/// Removes a finished job's Jobs, and perhaps the job, when its TTL has passed.
void expire(const Context& context, Record& record);

}  // namespace batchjob::control
