#pragma once

#include "base/json.h"
#include "model/capacity_spec.h"
#include "model/job_spec.h"

namespace batchjob {

/// A number of seconds, cut to what cannot overflow a time.
std::optional<Duration> seconds(const Json& value);

/// A job's spec with what its definition supplies filled in, as if the definition were inline.
Json with_definition(Json job_spec, const Json& definition_spec);

JobSpec read_job_spec(const Json& spec);
/// Changes with `dependsOn`. Empty if there is none.
std::string digest_of_dependencies(const JobSpec& spec);
/// `policy` is the spec of the BatchSchedulingPolicy that it names, or null.
QueueSpec read_queue_spec(const Json& spec, const Json& policy = {});
/// One entry of `jobStateTimeLimitActions`. Nothing if it cannot act.
std::optional<std::pair<Blockage, Duration>> read_time_limit(const Json& entry);
EnvironmentSpec read_environment_spec(const Json& spec);
PodNeeds read_needs(const Json& pod_spec);

}  // namespace batchjob
