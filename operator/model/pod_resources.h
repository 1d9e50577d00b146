#pragma once

#include "base/json.h"
#include "model/observed_pod.h"

namespace batchjob {

/// As Kubernetes' scheduler counts them, but 1 vCPU for a pod that asks for none. A GPU is any resource whose name ends
/// in /gpu.
Resources requested_resources(const Json& pod_spec);

/// Changes the request and the limit of a container or a pod, where it has them.
void multiply_memory(Json& holder, double factor);

}  // namespace batchjob
