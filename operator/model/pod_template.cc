#include "model/pod_template.h"

#include <fmt/format.h>
#include <set>

#include "base/text.h"
#include "model/consumables.h"
#include "model/names.h"
#include "model/node_templates.h"
#include "model/nodes.h"
#include "model/outputs.h"
#include "model/overrides.h"
#include "model/pod_draft.h"
#include "model/pod_resources.h"
#include "model/read_spec.h"

namespace batchjob {
namespace {

constexpr std::string_view kReference = "Ref::";

/// The parameters whose values only a pod knows. Kubernetes fills those in from its variables.
class LateParameters {
 public:
  LateParameters(const JobSpec& job, const std::vector<std::string>& item_variables)
      : variables_(item_variables.begin(), item_variables.end()) {
    for (const Dependency& entry : job.dependencies) {
      for (const std::string& key : entry.outputs) add_output(key);
    }
  }

  /// Empty if the word stands for none of them.
  [[nodiscard]] std::string variable_for(const std::string& word) const {
    if (!word.starts_with(kReference)) return "";
    const std::string name = word.substr(kReference.size());
    for (const std::string& variable : {variable_of_column(name), variable_of_output(name)}) {
      if (variables_.contains(variable)) return variable;
    }
    return "";
  }

 private:
  void add_output(const std::string& key) {
    if (variables_.contains(variable_of_column(key)) || !variables_.insert(variable_of_output(key)).second) {
      throw InputError(
          fmt::format("dependsOn takes the output {}, and another output or a column has that name too", key));
    }
  }

  std::set<std::string> variables_;
};

void substitute_parameters(Json& container, const Json& parameters, const LateParameters& late, size_t& budget) {
  for (const char* list : {"command", "args"}) {
    if (!container.contains(list)) continue;
    for (Json& word : container[list]) {
      if (const std::string variable = late.variable_for(as_text(word)); !variable.empty()) {
        word = fmt::format("$({})", variable);
      } else if (const std::string* value = parameter_for(as_text(word), parameters, budget)) {
        word = literal(*value);
      }
    }
  }
}

void check_memory_factors(const RetryStrategy& retry, const Json& pod_spec) {
  const bool has_factor =
      std::ranges::any_of(retry.rules, [](const RetryRule& rule) { return rule.memory_factor > 1; });
  if (has_factor && requested_resources(pod_spec).mebibytes == 0) {
    throw InputError("memoryFactor has nothing to multiply; give the container an amount of memory");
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

/// The families mean different things by `command`, and mixing them would run something that nobody wrote.
void check_overrides(const Json& spec) {
  if (spec.contains("eksProperties") && is_set(at(spec, "containerOverrides", "command"))) {
    throw InputError("containerOverrides.command does not apply to eksProperties; use eksPropertiesOverride");
  }
  for (const auto& [properties, its_override] :
       {std::pair("containerProperties", "containerOverrides"), {"ecsProperties", "ecsPropertiesOverride"}}) {
    if (spec.contains(properties) && is_set(at(spec, "eksPropertiesOverride"))) {
      throw InputError(fmt::format("eksPropertiesOverride does not apply to {}; use {}", properties, its_override));
    }
  }
  if (is_set(at(spec, "ecsPropertiesOverride")) && !spec.contains("ecsProperties")) {
    throw InputError("ecsPropertiesOverride applies only to ecsProperties");
  }
}

void note_pull_policies(PodDraft& pod) {
  std::vector<std::string> names;
  for_each_container(pod.spec(), [&](const Json& container) {
    if (is_set(at(container, "imagePullPolicy"))) names.push_back(text(container, "name"));
  });
  if (!names.empty()) pod.metadata()["annotations"][annotation::kOwnPullPolicy] = fmt::to_string(fmt::join(names, ","));
}

Json template_of_one_pod(const Json& spec, const Json& aws_resources,
                         const std::vector<std::string>& item_variables) try {
  check_overrides(spec);
  PodDraft pod(spec, aws_resources);
  apply_eks_properties(pod, at(spec, "eksProperties", "podProperties"));
  if (spec.contains("ecsProperties")) apply_task(pod, overridden_task(spec));
  if (spec.contains("containerProperties")) {
    apply_container_properties(pod, pod.container(std::string(kMainContainer)), at(spec, "containerProperties"));
  }
  apply_overridable_fields(pod.main_container(), overridden_container(spec));
  apply_eks_override(pod, at(spec, "eksPropertiesOverride", "podProperties"));

  const JobSpec job = read_job_spec(spec);
  check_memory_factors(job.retry, pod.spec());
  const LateParameters late(job, item_variables);
  size_t budget = kMaxSpecBytes;
  for_each_container(pod.spec(), [&](Json& container) {
    substitute_parameters(container, at(spec, "parameters"), late, budget);
    container.emplace("terminationMessagePolicy", "FallbackToLogsOnError");  // a failure's sample quotes it
  });
  note_quantities(pod.main_container(), read_requirements(spec));
  pod.spec()["restartPolicy"] = "Never";
  finish_metadata(pod.metadata(), at(spec, "tags"));
  note_pull_policies(pod);
  return std::move(pod).finish();
} catch (const Json::exception& error) {
  throw InputError(fmt::format("podTemplate is not shaped like a pod: {}", error.what()));
}

}  // namespace

const std::string* parameter_for(const std::string& word, const Json& parameters, size_t& budget) {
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

Json build_pod_template(const Json& spec, const Json& aws_resources, const std::vector<std::string>& item_variables) {
  if (const auto problem = oversize(spec)) throw InputError(*problem);
  check_nodes(spec);
  const std::optional<NodeLayout> layout = read_node_layout(spec);
  if (!layout) return template_of_one_pod(spec, aws_resources, item_variables);

  const auto template_of = [&](Index node) {
    return template_of_one_pod(spec_of_node(spec, node), aws_resources, item_variables);
  };
  NodeTemplates others{*layout};
  for (const IndexSet& nodes : group_nodes(spec)) others.groups.push_back({nodes, template_of(nodes.front())});
  return with_node_templates(template_of(layout->main), others);
}

}  // namespace batchjob
