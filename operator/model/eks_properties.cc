// AWS's eksProperties and its override, whose fields are a pod's own.
#include <fmt/format.h>

#include "base/text.h"
#include "model/overrides.h"
#include "model/pod_draft.h"

namespace batchjob {
namespace {

/// On AWS a container's memory is one number, which may stand in either map, and so is its count of GPUs.
void overlay_container(Json& container, Json fields) {
  for (const auto& [given, other] : {std::pair("requests", "limits"), {"limits", "requests"}}) {
    const Json amounts = at(fields, "resources", given);
    for (const auto& [resource, amount] : amounts.items()) {
      const bool is_one_number = resource == "memory" || resource.find('/') != std::string::npos;
      if (is_one_number) fields["resources"][other].emplace(resource, amount);
    }
  }
  fields.erase("name");  // it has the legal form of that name already
  overlay(container, fields);
}

void overlay_pod(PodDraft& pod, Json pod_properties) {
  if (pod_properties.is_null()) return;
  overlay(pod.metadata(), at(pod_properties, "metadata"));
  pod_properties.erase("metadata");
  overlay(pod.spec(), pod_properties);
}

}  // namespace

void apply_eks_properties(PodDraft& pod, const Json& pod_properties) {
  overlay_pod(pod, pod_properties);
  if (flag(pod_properties, "hostNetwork") && !pod.spec().contains("dnsPolicy")) {
    pod.spec()["dnsPolicy"] = "ClusterFirstWithHostNet";
  }
  for (const char* list : {"containers", "initContainers"}) {
    for (size_t position = 0; const Json& fields : at(pod_properties, list)) {
      overlay_container(pod.container(container_name(fields, list, position), list), fields);
      ++position;
    }
  }
}

void apply_eks_override(PodDraft& pod, const Json& pod_properties) {
  overlay_pod(pod, pod_properties);
  for (const char* list : {"containers", "initContainers"}) {
    for (size_t position = 0; const Json& fields : at(pod_properties, list)) {
      const std::optional<size_t> target = overridden_by(fields, position, at(pod.spec(), list), list);
      if (!target) {
        throw InputError(fmt::format("eksPropertiesOverride: {}[{}] \"{}\" is not in the definition", list, position,
                                     text(fields, "name")));
      }
      overlay_container(pod.spec()[list][*target], fields);
      ++position;
    }
  }
}

}  // namespace batchjob
