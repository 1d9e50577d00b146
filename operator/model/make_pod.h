#pragma once

#include "base/json.h"
#include "model/launch.h"

// What we write of pods.
namespace batchjob {

/// `pod_template` is the Job's, as the API server returned it. `environment` is the spec of the claim's, or null.
Json make_pod(const Launch& launch, const std::string& indexed_job_uid, Json pod_template, const Json& environment,
              const std::string& runner_image);

/// The fields of a compute environment's spec that go into its pods.
Json placement_of(const Json& environment);
/// Puts those fields into a pod or a template.
void place_pod(Json& pod, const Json& environment);

/// Gives each container that requests the resource, and has no limit for it, a limit of the same amount. Returns
/// whether there was one.
bool limit_to_request(Json& pod_template, const std::string& resource);

/// Gives the pod back the labels that it is found by.
Json relabel_patch(const Json& pod, const JobId& job, PodId id);
/// Notes on the pod why we stop it.
Json stop_note_patch(const std::string& uid, const Stop& stop);
/// Notes the same, and has its kubelet stop it gracefully and keep its logs.
Json stop_patch(const std::string& uid, const Stop& stop);
/// Leaves a note for the runner in a pack.
Json end_pack_patch(const std::string& uid, const std::string& note);
/// Drops our finalizer.
Json finalizer_patch(const std::string& uid);
/// Drops our finalizer and the label that we watch by.
Json release_patch(const std::string& uid);

/// The shortest that Kubernetes takes. It counts from the pod's start, so it has passed.
inline constexpr int kStopDeadlineSeconds = 1;

/// How each kind of stop that is ours is noted on a pod.
inline constexpr std::array<std::string_view, 4> kStopKindNames = {"order", "timeout", "cannot-start", "cleanup"};

}  // namespace batchjob
