#pragma once

#include "model/pod_identity.h"

namespace batchjob {

/// The pod as it was admitted. `own_containers` names the job's own, with commas between; without it, the pod's own
/// annotation serves.
PodState read_pod(const Json& pod, const PodIdentity& identity, const std::string& own_containers = "");

/// Whether an attempt's stored reason is one that Kubernetes or Kueue gives for taking a pod away.
bool names_a_disruption(std::string_view reason);

}  // namespace batchjob
