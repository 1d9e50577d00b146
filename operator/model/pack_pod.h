#pragma once

#include "base/json.h"
#include "model/job_spec.h"
#include "pack/pack.h"

// What makes a pod a pack.
namespace batchjob {

/// Throws InputError, with the cure, if a child would not run in a pack as it does in a pod of its own.
void check_packable(const Json& pod_template, const Packing& packing);

/// The job's one container.
Json& packed_container(Json& pod);

/// The same in a pod that exists, or null if it is no pack.
const Json& runners_container(const Json& pod);

/// The pack, with its grace period and the size of its report.
Pack fitted_to(const Json& pod_spec, Pack pack);

/// Has an init container copy the runner in, and puts that before the container's command.
void add_runner(Json& pod, const std::vector<std::string>& entrypoint, const std::string& runner_image);

}  // namespace batchjob
