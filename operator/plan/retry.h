#pragma once

#include "model/job_spec.h"
#include "plan/attempt_result.h"

namespace batchjob::plan {

/// What AWS reports for a lost host, and so what rules are written for. `node` may be empty.
std::string host_lost_reason(const std::string& node);

/// Whether a child that has used this many attempts, the last with `result`, gets another.
bool should_retry(const RetryStrategy& strategy, unsigned attempts_used, const AttemptResult& result);

/// How many times the memory of that attempt its retry gets.
double memory_factor_after(const RetryStrategy& strategy, const AttemptResult& result);

/// How long a child that has used this many attempts waits for its next.
Duration delay_after(const RetryStrategy& strategy, unsigned attempts_used);

}  // namespace batchjob::plan
