#pragma once

#include "base/json.h"
#include "model/observed_pod.h"

namespace batchjob {

/// Nothing for an event that does not bear on a pod's start or its result.
std::optional<PodEvent> read_pod_event(const Json& event);

}  // namespace batchjob
