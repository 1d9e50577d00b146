#pragma once

#include "base/json.h"
#include "model/job_spec.h"
#include "pack/pack.h"

// What makes a pod a pack.
namespace batchjob {

/// Throws InputError, with the cure, if a child would not run in a pack as it does in a pod of its own.
/// `own_variables` differ from child to child, beside those that always do.
void check_packable(const Json& pod_template, const Packing& packing,
                    const std::vector<std::string>& own_variables = {});

/// The job's one container, in a pod that is being made.
Json& packed_container(Json& pod);

/// That container in a pod that exists, where it is known by the runner's variable. Null if the pod is no pack.
const Json& runners_container(const Json& pod);

/// The pack, with the settings that follow from its pod and its container.
Pack fitted_to(const Json& pod_spec, const Json& container, Pack pack);

/// Has an init container copy the runner in, and puts that before the container's command.
void add_runner(Json& pod, const std::vector<std::string>& entrypoint, const std::string& runner_image);

}  // namespace batchjob
