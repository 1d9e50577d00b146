#pragma once

#include "kube/api.h"
#include "plan/observations.h"

// What the API server's refusal of a write means for the job.
namespace batchjob::control {

plan::Failed how_it_failed(const kube::Response& response);

/// Whether a Job was refused for what it is, and not by a policy or a quota that may change.
bool is_invalid(const kube::Response& response);

/// The Job's template was valid, so a pod that is refused has nearly always been changed by something that is not the
/// job's fault: its compute environment, a LimitRange or a webhook.
plan::PodNotCreated read_pod_refusal(const Launch& launch, const kube::Response& response);

/// The resources for which a LimitRange or a quota may have refused a pod only because it has no limit of its own.
std::vector<std::string> limits_demanded(const kube::Response& response);

/// What the refusal of a pod says against the fields that a compute environment adds, or "".
std::string placement_fault(const kube::Response& response);

}  // namespace batchjob::control
