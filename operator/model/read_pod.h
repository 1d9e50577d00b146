#pragma once

#include "model/pod_identity.h"

namespace batchjob {

/// The pod as it was admitted. `own_containers` names the job's own, with commas between; without it, the pod's own
/// annotation serves.
ObservedPod read_pod(const Json& pod, const PodIdentity& identity, const std::string& own_containers = "");

}  // namespace batchjob
