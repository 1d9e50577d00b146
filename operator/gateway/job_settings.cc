#include "gateway/job_settings.h"

#include "base/text.h"
#include "client/children.h"
#include "client/fields.h"
#include "gateway/tags.h"
#include "model/names.h"
#include "model/nodes.h"
#include "model/overrides.h"
#include "model/pod_template.h"

namespace batchjob::gateway {
namespace {

Json container_of(const Json& spec) {
  Json container = overridden_container(spec);
  if (const Json& type = at(spec, "containerOverrides", "instanceType"); is_set(type)) container["instanceType"] = type;
  for (const char* list : {"environment", "resourceRequirements", "volumes", "mountPoints", "ulimits", "secrets"}) {
    container.emplace(list, Json::array());
  }
  try {
    container["command"] = command_of(spec);
  } catch (const InputError&) {  // NOLINT(bugprone-empty-catch): the job has failed for it, and says so
  }
  return container;
}

Json task_of(const Json& spec) try {
  return {{"taskProperties", Json::array({overridden_task(spec)})}};
} catch (const InputError&) {  // the job has failed for it, and says so
  return at(spec, "ecsProperties");
}

/// Entries stay as they were written, where `read_requirements` keeps only names.
Json consumables_of(const Json& spec) {
  const Json& changes = at(spec, "consumableResourcePropertiesOverride", "consumableResourceList");
  Json list = Json::array();
  for (const Json& entry : at(spec, "consumableResourceProperties", "consumableResourceList")) {
    const auto replaces_it = [&](const Json& change) {
      return name_in(text(change, "consumableResource")) == name_in(text(entry, "consumableResource"));
    };
    if (std::ranges::none_of(changes, replaces_it)) list.push_back(entry);
  }
  for (const Json& change : changes) list.push_back(change);
  return list;
}

/// What one pod runs, with its overrides applied.
Json work_of(const Json& spec) {
  if (spec.contains("eksProperties")) return {{"eksProperties", overridden_eks_properties(spec)}};
  if (spec.contains("ecsProperties")) return {{"ecsProperties", task_of(spec)}};
  return {{"container", container_of(spec)}};
}

void add_consumables(Json& view, const Json& spec) {
  if (Json list = consumables_of(spec); is_set(list)) {
    view["consumableResourceProperties"]["consumableResourceList"] = std::move(list);
  }
}

Json nodes_of(const Json& spec) {
  Json nodes = ranges_with_overrides(spec);
  for (Json& range : nodes["nodeRangeProperties"]) {
    Json view = pick(range, {"targetNodes", "instanceTypes"});
    add_consumables(view, range);
    range["containerProperties"] = at(range, "container");
    range["parameters"] = at(spec, "parameters");
    view.update(work_of(range));
    range = std::move(view);
  }
  return nodes;
}

Json work_of_node(const Json& spec, Index node) try {
  Json view = work_of(spec_of_node(spec, node));
  Json range = view;
  range["targetNodes"] = std::to_string(node);
  // Clients tell a node from its job by the lack of numNodes.
  view["nodeProperties"] = {{"mainNode", read_node_layout(spec).value().main},
                            {"nodeRangeProperties", Json::array({std::move(range)})}};
  return view;
} catch (const InputError&) {  // the job has failed for it, and says so
  return Json::object();
}

}  // namespace

Json command_of(const Json& spec) {
  const Json container = overridden_container(spec);
  Json command = Json::array();
  size_t budget = kMaxSpecBytes;
  for (const Json& word : at(container, "command")) {
    const std::string* value = parameter_for(as_text(word), at(spec, "parameters"), budget);
    command.push_back(value == nullptr ? as_text(word) : *value);
  }
  return command;
}

Json settings_of(const Json& job, std::optional<Index> node) {
  Json effective = client::effective_spec(job);
  if (effective.contains("schedulingPriority")) {
    effective.emplace("schedulingPriorityOverride", at(effective, "schedulingPriority"));
  }
  effective.erase("schedulingPriority");
  const Json spec = client::conform(kBatchJobs, effective);
  Json settings = pick(spec, {"parameters", "retryStrategy", "timeout", "propagateTags"});
  settings.emplace("parameters", Json::object());
  if (spec.contains("schedulingPriorityOverride")) {
    settings["schedulingPriority"] = at(spec, "schedulingPriorityOverride");
  }
  settings["tags"] = tags_of(job);
  const Json noted = parse_json(text(job, "metadata", "annotations", annotation::kPlatforms));
  const Json& copied = at(job, "status", "checkpoint", "definition", "spec", "platformCapabilities");
  settings["platformCapabilities"] = texts_in(noted.is_null() ? copied : noted);
  add_consumables(settings, spec);
  if (node) {
    settings.update(work_of_node(spec, *node));
  } else if (spec.contains("nodeProperties")) {
    settings["nodeProperties"] = nodes_of(spec);
  } else {
    settings.update(work_of(spec));
  }
  return settings;
}

}  // namespace batchjob::gateway
