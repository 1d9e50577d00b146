#pragma once

#include "model/job_spec.h"
#include "plan/attempt_result.h"

namespace batchjob::plan {

/// Whether a child that has used this many attempts, the last with `result`, gets another.
bool should_retry(const RetryStrategy& strategy, unsigned attempts_used, const AttemptResult& result);

}  // namespace batchjob::plan
