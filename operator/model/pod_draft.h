#pragma once

#include <stdexcept>

#include "base/json.h"

namespace batchjob {

/// The job needs an entry in its queue's `awsResources`. The message shows the line to add.
struct UnmappedResource : std::runtime_error {
  using std::runtime_error::runtime_error;
};

/// A pod template while the parts of a job's spec are laid over it.
class PodDraft {
 public:
  /// Throws InputError if the spec's `podTemplate` is not shaped like a pod.
  PodDraft(const Json& job_spec, const Json& aws_resources);

  Json& metadata() { return template_["metadata"]; }
  Json& spec() { return template_["spec"]; }
  Json finish() && { return std::move(template_); }

  /// The container of that name in the pod's `list`, which is added if there is none.
  Json& container(const std::string& name, const char* list = "containers");
  /// The one that overrides are for: `main`, or else the first.
  Json& main_container();

  /// The field `target` of the entry for `id`. Throws UnmappedResource, with `example` in the line to add.
  [[nodiscard]] const Json& mapped(const std::string& id, const char* target, const char* example) const;

 private:
  Json template_;
  const Json& aws_resources_;
};

/// Puts `element` in place of the one with the same `key`, or at the end.
void put_by(const char* key, Json& list, Json element);

/// Doubles each `$`, which Kubernetes would otherwise expand.
std::string literal(std::string_view text);

void apply_container_properties(PodDraft& pod, const Json& properties);
/// Applies the fields that properties and overrides share, of which the overrides win.
void apply_container_overrides(PodDraft& pod, const Json& properties, const Json& overrides);
void apply_eks_properties(PodDraft& pod, const Json& pod_properties);
void apply_eks_override(PodDraft& pod, const Json& pod_properties);

}  // namespace batchjob
