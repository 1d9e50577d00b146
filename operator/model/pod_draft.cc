#include "model/pod_draft.h"

#include <fmt/format.h>

#include "base/text.h"
#include "model/names.h"
#include "model/read_containers.h"

namespace batchjob {
namespace {

void require(const Json& value, Json::value_t type, const std::string& path) {
  if (value.is_null() || value.type() == type) return;
  throw InputError(
      fmt::format("podTemplate.spec.{} must be {}", path, type == Json::value_t::array ? "a list" : "a map"));
}

/// The parts that we write to. The API server checks the rest.
void check_shape(const Json& pod_spec) {
  using enum Json::value_t;
  require(at(pod_spec, "nodeSelector"), object, "nodeSelector");
  for (const char* list : {"volumes", "imagePullSecrets"}) require(at(pod_spec, list), array, list);
  for (const char* list : {"containers", "initContainers"}) {
    require(at(pod_spec, list), array, list);
    for (const Json& container : at(pod_spec, list)) {
      require(container, object, fmt::format("{}[]", list));
      for (const char* field : {"command", "args", "env", "volumeMounts"}) {
        require(at(container, field), array, fmt::format("{}[].{}", list, field));
      }
    }
  }
}

}  // namespace

PodDraft::PodDraft(const Json& job_spec, const Json& aws_resources)
    : template_(at(job_spec, "podTemplate")), aws_resources_(aws_resources) {
  check_shape(spec());
}

Json& PodDraft::container(const std::string& name, const char* list) {
  Json& containers = spec()[list];
  for (Json& container : containers) {
    if (text(container, "name") == name) return container;
  }
  return containers.emplace_back(Json{{"name", name}});
}

Json& PodDraft::main_container() {
  Json& containers = spec()["containers"];
  const bool has_main = is_set(element_with(containers, "name", kMainContainer));
  if (has_main || containers.empty()) return container(std::string(kMainContainer));
  const std::vector<std::string> essential = essential_containers(containers);
  return essential.empty() ? containers.front() : container(essential.front());
}

const Json& PodDraft::mapped(const std::string& id, const char* target, const char* example) {
  const Json& value = at(element_with(aws_resources_, "id", id), target);
  if (!is_set(value)) note_unmapped(fmt::format("{{id: {}, {}: {}}}", serialize(id), target, example));
  return value;
}

void PodDraft::note_unmapped(std::string line) {
  if (std::ranges::count(unmapped_, line) == 0) unmapped_.push_back(std::move(line));
}

Json PodDraft::finish() && {
  if (!unmapped_.empty()) throw UnmappedResource(unmapped_);
  return std::move(template_);
}

std::string literal(std::string_view text) {
  std::string escaped;
  for (const char c : text) escaped.append(c == '$' ? 2 : 1, c);
  return escaped;
}

}  // namespace batchjob
