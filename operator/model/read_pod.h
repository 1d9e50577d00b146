#pragma once

#include "base/json.h"
#include "model/pod_state.h"

namespace batchjob {

struct PodSighting {
  JobId job;
  PodId id;
  PodState state;
  /// Our Job controls it and we have not released it. A pod that only looks like ours is never taken up.
  bool tracked = false;
};

/// Nothing if its name, labels and annotations are not ones that we would have given it.
std::optional<PodSighting> read_pod(const Json& pod);

/// Whether an attempt's stored reason is one that Kubernetes gives for taking a pod away.
bool names_a_disruption(std::string_view reason);

/// Nothing for any other event.
std::optional<StartWarning> read_start_warning(const Json& event);

/// The same. A pod that exits with 0 when its kubelet evicts it may show no sign of that, and end as Succeeded.
std::optional<Stop> read_eviction(const Json& event);

}  // namespace batchjob
