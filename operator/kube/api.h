#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "base/json.h"
#include "base/resource.h"
#include "kube/transport.h"

// The conventions that every Kubernetes resource follows.
namespace batchjob::kube {

/// Of one resource, a higher version is a later one.
using ResourceVersion = uint64_t;

inline constexpr Resource kPods{"v1", "Pod", "pods"};
inline constexpr Resource kEvents{"v1", "Event", "events"};
inline constexpr Resource kJobs{"batch/v1", "Job", "jobs"};
inline constexpr Resource kLeases{"coordination.k8s.io/v1", "Lease", "leases"};

/// Names get reused, so an object is known by its UID.
struct ObjectRef {
  std::string ns;
  std::string name;
  std::string uid;
};

ObjectRef ref_of(const Json& object);
ResourceVersion version_of(const Json& object);

Request get(std::string target);
Request post(std::string target, const Json& object);
Request put(std::string target, const Json& object);
Request merge_patch(std::string target, const Json& patch);
Request json_patch(std::string target, const Json& operations);
Request strategic_patch(std::string target, const Json& patch);
/// Deletes only the object that meets the preconditions, and its dependents in the background.
Request remove(std::string target, const Json& preconditions);
/// Asks for a reply that holds only the object's metadata.
Request metadata_only(Request request);

/// The server's own words for a failure.
std::string message_of(const Response& response);
/// Whether a webhook or an admission policy denied the request, which they may do with any status, or a webhook failed.
bool from_admission(const Response& response);
/// Whether the request will meet the same answer until somebody changes it or the cluster's rules.
bool is_refusal(const Response& response);
/// Whether a write that failed may have happened all the same.
inline bool outcome_unknown(const Response& response) { return response.status == 0 || response.status >= 500; }

}  // namespace batchjob::kube
