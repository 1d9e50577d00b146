#pragma once

#include <string>
#include <vector>

#include "base/json.h"

// The fields of a spec that are set, have no effect here, and may be missed.
namespace batchjob {

/// Takes the spec with its definition filled in.
std::vector<std::string> ignored_job_fields(const Json& spec);
/// `policy` is the spec of the BatchSchedulingPolicy that it names, or null.
std::vector<std::string> ignored_queue_fields(const Json& spec, const Json& policy);
std::vector<std::string> ignored_environment_fields(const Json& spec);

}  // namespace batchjob
