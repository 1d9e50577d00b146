#include "model/node_templates.h"

#include "model/compression.h"
#include "model/indexed_job.h"
#include "model/limits.h"
#include "model/names.h"

namespace batchjob {
namespace {

/// Beyond what the largest spec can give.
constexpr size_t kMaxTemplatesBytes = size_t{16} << 20U;

/// The parts of a template that are added to when its Job is created or admitted.
Json labels_and_placement(const Json& pod_template) {
  return {{"metadata", pick(at(pod_template, "metadata"), {"labels", "annotations"})},
          {"spec", pick(at(pod_template, "spec"), {"nodeSelector", "tolerations"})}};
}

/// Adds to `target` each key and each element of a list that `now` has and `before` lacks.
void add_gains(Json& target, const Json& before, const Json& now) {
  if (now.is_array()) {
    for (const Json& element : now) {
      if (std::ranges::count(before, element) == 0) target.push_back(element);
    }
    return;
  }
  for (const auto& [key, value] : now.items()) {
    if (value.is_structured()) {
      add_gains(target[key], at(before, key), value);
    } else if (!before.contains(key)) {
      target.emplace(key, value);
    }
  }
}

std::string take_variable(Json& pod_template, std::string_view name) {
  for (Json& container : pod_template["spec"]["containers"]) {
    const Json variable = element_with(at(container, "env"), "name", name);
    if (variable.is_null()) continue;
    std::erase(container["env"].get_ref<Json::array_t&>(), variable);
    return text(variable, "value");
  }
  return "";
}

}  // namespace

Json with_node_templates(Json main_template, const NodeTemplates& others) {
  Json stored = {
      {"count", others.layout.count}, {"main", others.layout.main}, {"asCreated", labels_and_placement(main_template)}};
  for (NodeTemplate group : others.groups) {
    group.pod_template["metadata"]["annotations"][annotation::kContainers] = own_containers(group.pod_template);
    stored["groups"].push_back({{"nodes", group.nodes.to_string()}, {"template", std::move(group.pod_template)}});
  }
  main_template["spec"]["containers"][0]["env"].push_back(
      {{"name", variable::kNodeTemplates}, {"value", compress_to_text(serialize(stored), Bytes::Text)}});
  return main_template;
}

std::optional<NodeTemplates> take_node_templates(Json& job_template) try {
  const std::string value = take_variable(job_template, variable::kNodeTemplates);
  if (value.empty()) return std::nullopt;
  const Json stored = parse_json(decompress_text(value, kMaxTemplatesBytes).value_or(""));
  if (nested_beyond(stored, 2 * kMaxNesting)) return std::nullopt;
  NodeTemplates others{{stored.at("count").get<Index>(), stored.at("main").get<Index>()}};
  size_t nodes = 1;
  for (const Json& group : at(stored, "groups")) {
    NodeTemplate& read =
        others.groups.emplace_back(IndexSet::parse(text(group, "nodes")).value_or(IndexSet()), group.at("template"));
    add_gains(read.pod_template, at(stored, "asCreated"), labels_and_placement(job_template));
    nodes += read.nodes.size();
  }
  if (nodes != others.layout.count || nodes > kMaxNodes) return std::nullopt;
  return others;
} catch (const Json::exception&) {
  return std::nullopt;
}

}  // namespace batchjob
