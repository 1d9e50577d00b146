// RegisterJobDefinition, DescribeJobDefinitions and DeregisterJobDefinition.
#include "client/fields.h"
#include "gateway/operations.h"
#include "model/definition.h"
#include "model/nodes.h"
#include "model/pod_template.h"

namespace batchjob::gateway {
namespace {

using client::kDefinitionKind;

bool is_on_eks(const Json& spec) {
  const auto has_pod = [](const Json& holder) { return holder.contains("eksProperties"); };
  return has_pod(spec) || std::ranges::any_of(at(spec, "nodeProperties", "nodeRangeProperties"), has_pod);
}

Json described(const Call& call, const Json& definition) {
  Json view = client::conform(kDefinitions, at(definition, "spec"));
  view.update(client::creation_reply(kDefinitionKind, call.region, definition));
  view["status"] = at(view, "state");
  view["tags"] = tags_of(definition);
  view["containerOrchestrationType"] = is_on_eks(view) ? "EKS" : "ECS";
  view.emplace("parameters", Json::object());
  view.erase("state");
  view.erase("podTemplate");
  return view;
}

}  // namespace

Json register_job_definition(const Call& call) {
  const client::Manifest definition = client::from_request(kDefinitionKind, call.request);
  std::ignore = call.required("type");
  const Json& spec = at(definition.object, "spec");
  if (spec.contains("containerProperties") && !spec.contains("podTemplate") &&
      text(spec, "containerProperties", "image").empty()) {
    throw InputError("containerProperties.image is required");
  }
  if (const auto problem = oversize(spec)) throw InputError(*problem);
  check_nodes(spec);
  const auto lock = call.store.lock_name(text(spec, "jobDefinitionName"));
  const int64_t highest = call.highest_revision(text(spec, "jobDefinitionName"));
  return client::creation_reply(
      kDefinitionKind, call.region,
      call.store.put(kDefinitionKind, client::register_definition(call.store.to, definition, highest)));
}

Json describe_job_definitions(const Call& call) {
  std::vector<std::string> references = call.names("jobDefinitions");
  if (const std::string& name = text(call.request, "jobDefinitionName"); !name.empty()) {
    if (!references.empty()) throw InputError("jobDefinitions cannot be used with jobDefinitionName");
    references.push_back(name);
  }
  const std::string& status = text(call.request, "status");
  if (!status.empty() && status != "ACTIVE" && status != "INACTIVE") throw InputError("status is ACTIVE or INACTIVE");
  Page page(call.request, 100);
  call.store.with_catalog(kDefinitionKind, [&](const Catalog& catalog) {
    std::map<std::string, const Json*> ordered;
    const auto offer = [&](const Catalog::Entry& definition) {
      if (!status.empty() && definition.active != (status == "ACTIVE")) return;
      // The newest revision comes first.
      ordered[fmt::format("{} {:010}", definition.name, INT32_MAX - definition.revision)] = &definition.object;
    };
    if (references.empty()) catalog.for_each(call.store.to.ns, offer);
    for (const std::string& reference : references) {
      const DefinitionReference wanted(reference);
      for (const Catalog::Entry* entry : catalog.find(call.store.to.ns, wanted.name, wanted.revision)) offer(*entry);
    }
    for (const auto& entry : ordered) {
      if (!page.add(entry.first, [&] { return described(call, *entry.second); })) break;
    }
  });
  return std::move(page).reply("jobDefinitions");
}

Json deregister_job_definition(const Call& call) {
  const std::string& reference = call.required("jobDefinition");
  if (!DefinitionReference(reference).revision) {
    throw InputError("jobDefinition must be name:revision, or an ARN that ends in it");
  }
  for (const Json& definition : call.fresh_namesakes(kDefinitionKind, reference)) {
    call.change(kDefinitionKind, definition, [](const Json&) { return Json{{"spec", {{"state", "INACTIVE"}}}}; });
  }
  return Json::object();
}

}  // namespace batchjob::gateway
