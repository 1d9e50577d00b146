#include "model/pod_template.h"

#include <fmt/format.h>

#include "base/text.h"
#include "model/names.h"
#include "model/overrides.h"
#include "model/pod_draft.h"

namespace batchjob {
namespace {

void substitute_parameters(Json& container, const Json& parameters, size_t& budget) {
  for (const char* list : {"command", "args"}) {
    if (!container.contains(list)) continue;
    for (Json& word : container[list]) {
      if (const std::string* value = parameter_for(as_text(word), parameters, budget)) word = literal(*value);
    }
  }
}

/// A tag keeps its key if that is a plain name. With a prefix it could steer another controller, so it is rewritten.
std::string annotation_for_tag(const std::string& key) {
  const bool plain =
      !key.empty() && key.size() <= 63 && is_alphanumeric(key.front()) && is_alphanumeric(key.back()) &&
      std::ranges::all_of(key, [](char c) { return is_alphanumeric(c) || c == '-' || c == '_' || c == '.'; });
  return plain ? key : legal_name(key);
}

void finish_metadata(Json& metadata, const Json& tags) {
  for (const char* map : {"labels", "annotations"}) {
    for (const auto& [key, value] : at(metadata, map).items()) {
      if (key.starts_with(kOurPrefix)) throw InputError(fmt::format("the pod's {} may not include {}", map, key));
    }
  }
  Json& annotations = metadata["annotations"];
  for (const auto& [key, value] : tags.items()) annotations.emplace(annotation_for_tag(key), value);
  annotations.emplace("karpenter.sh/do-not-disrupt", "true");
  annotations.emplace("cluster-autoscaler.kubernetes.io/safe-to-evict", "false");
}

}  // namespace

const std::string* parameter_for(const std::string& word, const Json& parameters, size_t& budget) {
  constexpr std::string_view kReference = "Ref::";
  if (!word.starts_with(kReference)) return nullptr;
  const std::string name = word.substr(kReference.size());
  if (!parameters.contains(name)) {
    throw InputError("Unable to substitute value. No parameter found for reference " + name);
  }
  const std::string& value = text(parameters, name);
  if (value.size() > budget) throw InputError("parameters add more than 128 KiB to the command");
  budget -= value.size();
  return &value;
}

std::optional<std::string> oversize(const Json& spec) {
  if (nested_beyond(spec, kMaxNesting)) return fmt::format("the spec is nested more than {} levels deep", kMaxNesting);
  const size_t size = serialize(spec).size();
  if (size <= kMaxSpecBytes) return std::nullopt;
  return fmt::format("the spec and its definition take {} KiB, and the limit is 128", size >> 10U);
}

Json build_pod_template(const Json& spec, const Json& aws_resources) try {
  if (const auto problem = oversize(spec)) throw InputError(*problem);
  // The two families mean different things by `command`, and mixing them would run something that nobody wrote.
  if (spec.contains("eksProperties") && is_set(at(spec, "containerOverrides", "command"))) {
    throw InputError("containerOverrides.command does not apply to eksProperties; use eksPropertiesOverride");
  }
  if (spec.contains("containerProperties") && is_set(at(spec, "eksPropertiesOverride"))) {
    throw InputError("eksPropertiesOverride does not apply to containerProperties; use containerOverrides");
  }
  PodDraft pod(spec, aws_resources);
  apply_eks_properties(pod, at(spec, "eksProperties", "podProperties"));
  apply_container_properties(pod, at(spec, "containerProperties"));
  apply_overridable_fields(pod, overridden_container(spec));
  apply_eks_override(pod, at(spec, "eksPropertiesOverride", "podProperties"));

  size_t budget = kMaxSpecBytes;
  for (const char* list : {"containers", "initContainers"}) {
    if (!pod.spec().contains(list)) continue;
    for (Json& container : pod.spec()[list]) {
      substitute_parameters(container, at(spec, "parameters"), budget);
      container.emplace("terminationMessagePolicy", "FallbackToLogsOnError");  // a failure's sample quotes it
    }
  }
  pod.spec()["restartPolicy"] = "Never";
  finish_metadata(pod.metadata(), at(spec, "tags"));
  return std::move(pod).finish();
} catch (const Json::exception& error) {
  throw InputError(fmt::format("podTemplate is not shaped like a pod: {}", error.what()));
}

}  // namespace batchjob
