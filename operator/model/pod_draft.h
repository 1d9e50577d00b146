#pragma once

#include <stdexcept>

#include "base/json.h"

namespace batchjob {

/// The job needs entries in its queue's `awsResources`.
struct UnmappedResource : std::runtime_error {
  explicit UnmappedResource(std::vector<std::string> lines_to_add)
      : runtime_error(lines_to_add.front()), lines(std::move(lines_to_add)) {}

  std::vector<std::string> lines;
};

/// A pod template while the parts of a job's spec are laid over it.
class PodDraft {
 public:
  /// Throws InputError if the spec's `podTemplate` is not shaped like a pod.
  PodDraft(const Json& job_spec, const Json& aws_resources);

  Json& metadata() { return template_["metadata"]; }
  Json& spec() { return template_["spec"]; }
  /// Throws UnmappedResource.
  Json finish() &&;

  /// The container of that name in the pod's `list`, which is added if there is none.
  Json& container(const std::string& name, const char* list = "containers");
  /// The one that overrides are for: `main`, or else the first that is essential.
  Json& main_container();

  /// The field `target` of the entry for `id`. If there is none: null, and a line to add is noted, with `example` in
  /// it.
  const Json& mapped(const std::string& id, const char* target, const char* example);
  void note_unmapped(std::string line);

 private:
  Json template_;
  const Json& aws_resources_;
  std::vector<std::string> unmapped_;
};

/// Init containers count.
template <typename Visit>
void for_each_container(Json& pod_spec, const Visit& visit) {
  for (const char* list : {"containers", "initContainers"}) {
    if (!pod_spec.contains(list)) continue;
    for (Json& container : pod_spec[list]) visit(container);
  }
}

/// Doubles each `$`, which Kubernetes would otherwise expand.
std::string literal(std::string_view text);

void apply_container_properties(PodDraft& pod, Json& container, const Json& properties);
/// Applies the fields that overrides can change. `overridden` has been through `overridden_container`.
void apply_overridable_fields(Json& container, const Json& overridden);
/// `task` has been through `overridden_task`.
void apply_task(PodDraft& pod, const Json& task);
void apply_eks_properties(PodDraft& pod, const Json& pod_properties);
void apply_eks_override(PodDraft& pod, const Json& pod_properties);

}  // namespace batchjob
