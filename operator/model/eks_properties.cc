// AWS's eksProperties and its override, whose fields are a pod's own.
#include <fmt/format.h>

#include "base/text.h"
#include "model/names.h"
#include "model/pod_draft.h"

namespace batchjob {
namespace {

/// Lays `fields` over `target`: maps by key, named lists by name, and whatever else is set whole.
void overlay(Json& target, const Json& fields) {
  for (const auto& [key, value] : fields.items()) {
    if (!is_set(value) && key != "emptyDir") continue;
    if (key == "env" || key == "volumes" || key == "imagePullSecrets" || key == "volumeMounts") {
      for (const Json& element : value) {
        Json cleaned;
        overlay(cleaned, element);
        put_by(key == "volumeMounts" ? "mountPath" : "name", target[key], std::move(cleaned));
      }
    } else if (key == "labels" || key == "annotations") {
      target[key].update(value);  // here "" is a value
    } else if (value.is_object()) {
      if (!target[key].is_object()) target[key] = Json::object();
      overlay(target[key], value);
    } else if (key == "runAsUser" || key == "runAsGroup") {
      target[key] = as_integer(value).value_or(-1);
    } else if (key != "containers" && key != "initContainers") {
      target[key] = value;
    }
  }
}

/// On AWS a container's memory is one number, which may stand in either map, and so is its count of GPUs.
void overlay_container(Json& container, Json fields) {
  for (const auto& [given, other] : {std::pair("requests", "limits"), {"limits", "requests"}}) {
    const Json amounts = at(fields, "resources", given);
    for (const auto& [resource, amount] : amounts.items()) {
      const bool is_one_number = resource == "memory" || resource.find('/') != std::string::npos;
      if (is_one_number) fields["resources"][other].emplace(resource, amount);
    }
  }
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
  for (const auto& [list, unnamed] : {std::pair("containers", kMainContainer), {"initContainers", "init"}}) {
    for (size_t position = 0; const Json& fields : at(pod_properties, list)) {
      std::string name = text(fields, "name");
      if (name.empty()) name = position == 0 ? std::string(unnamed) : fmt::format("{}-{}", unnamed, position);
      ++position;
      Json& container = pod.container(legal_name(name), list);
      overlay_container(container, fields);
      container["name"] = legal_name(name);
    }
  }
}

void apply_eks_override(PodDraft& pod, const Json& pod_properties) {
  overlay_pod(pod, pod_properties);
  for (const char* list : {"containers", "initContainers"}) {
    for (size_t position = 0; const Json& fields : at(pod_properties, list)) {
      const Json& present = at(pod.spec(), list);
      const std::string& given = text(fields, "name");
      std::string name =
          given.empty() && position < present.size() ? text(present[position], "name") : legal_name(given);
      if (element_with(present, "name", name).is_null()) {
        throw InputError(
            fmt::format("eksPropertiesOverride: {}[{}] \"{}\" is not in the definition", list, position, given));
      }
      ++position;
      Json& container = pod.container(name, list);
      overlay_container(container, fields);
      container["name"] = std::move(name);
    }
  }
}

}  // namespace batchjob
