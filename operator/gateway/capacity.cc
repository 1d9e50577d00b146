// Create, Describe, Update and Delete, for job queues, compute environments, scheduling policies and consumable
// resources.
#include "client/fields.h"
#include "gateway/descriptions.h"
#include "gateway/operations.h"
#include "gateway/updates.h"
#include "model/definition.h"
#include "model/read_spec.h"

namespace batchjob::gateway {
namespace {

using client::kEnvironmentKind;
using client::Kind;
using client::kQueueKind;

/// The names of the objects of that kind which a queue's spec refers to.
std::vector<std::string> used_by_queue(const Json& spec, const Kind& kind) {
  if (&kind == &kEnvironmentKind) return read_queue_spec(spec).environments;
  const std::string& policy = text(spec, "schedulingPolicyArn");
  if (&kind != &client::kPolicyKind || policy.empty()) return {};
  return {name_in(policy)};
}

void check_references(const Call& call, const Json& spec) {
  for (const Kind* kind : {&kEnvironmentKind, &client::kPolicyKind}) {
    for (const std::string& name : used_by_queue(spec, *kind)) std::ignore = call.existing(*kind, name);
  }
}

void check_unused(const Call& call, const Kind& kind, const std::string& name) {
  call.store.with_catalog(kQueueKind, [&](const Catalog& queues) {
    queues.for_each(call.store.to.ns, [&](const Catalog::Entry& queue) {
      if (std::ranges::count(used_by_queue(queue.spec(), kind), name) > 0) {
        throw InputError("Cannot delete, found existing JobQueue relationship.");
      }
    });
  });
}

void terminate_jobs_in(const Call& call, const std::string& queue) {
  for (const JobPointer& job : call.jobs_in(queue)) {
    if (job->summary.phase >= Phase::Succeeded) continue;
    client::edit(call.store.to, kBatchJobs, job->summary.id.name, [&](const Json& present) {
      // Jobs with no queue are listed under "default", and are not this queue's.
      if (name_in(text(present, "spec", "jobQueue")) != queue) return Json();
      return client::stop_patch(present, "terminate", "JobQueue deleted", std::nullopt);
    });
  }
}

}  // namespace

Json create_capacity(const Call& call, const Kind& kind) try {
  const client::Manifest manifest = client::from_request(kind, call.request);
  if (!call.namesakes(kind, aws_name(manifest.object, kind.name_field())).empty()) {
    throw InputError("Object already exists");
  }
  check_references(call, at(manifest.object, "spec"));
  return client::creation_reply(kind, call.region, call.store.put(kind, client::create(call.store.to, manifest)));
} catch (const client::ApiError& error) {
  if (error.status == 409) throw InputError("Object already exists");
  throw;
}

Json list_capacity(const Call& call, const Kind& kind, const NameFilter& wanted,
                   const std::function<Json(Json)>& shorten) {
  Page page(call.request, 100);
  call.store.with_catalog(kind, [&](const Catalog& catalog) {
    catalog.for_each(call.store.to.ns, [&](const Catalog::Entry& entry) {
      if (wanted(entry.name)) page.add(entry.name, [&] { return shorten(description_of(call, kind, entry.object)); });
    });
  });
  return std::move(page).reply(kind.list_field());
}

Json describe_capacity(const Call& call, const Kind& kind) {
  std::set<std::string> wanted;
  for (const std::string& reference : call.names(kind.list_key)) wanted.insert(name_in(reference));
  return list_capacity(
      call, kind, [&](const std::string& name) { return wanted.empty() || wanted.contains(name); }, std::identity());
}

Json describe_scheduling_policies(const Call& call) {
  if (!call.request.contains("arns")) throw InputError("arns is required");
  Json policies = Json::array();
  for (const std::string& arn : call.names("arns")) {
    for (const Json& policy : call.namesakes(client::kPolicyKind, arn)) {
      policies.push_back(description_of(call, client::kPolicyKind, policy));
    }
  }
  return {{"schedulingPolicies", std::move(policies)}};
}

Json list_scheduling_policies(const Call& call) {
  return list_capacity(
      call, client::kPolicyKind, [](const std::string&) { return true; },
      [](const Json& policy) { return pick(policy, {"arn"}); });
}

Json update_capacity(const Call& call, const Kind& kind) {
  const Json object = call.existing(kind, call.required(kind.noun));
  Json request = call.request;
  request.erase(kind.noun);
  // This is an order to replace instances, and no setting.
  if (at(request, "computeResources").is_object()) request["computeResources"].erase("updateToLatestImageVersion");
  const Json change = client::conform(kind.resource, request);
  if (change.contains(kind.name_field())) throw InputError(kind.name_field() + " cannot change");
  check_references(call, change);
  const Json changed = call.change(
      kind, object, [&](const Json& present) { return Json{{"spec", patch_for_update(at(present, "spec"), change)}}; });
  return &kind == &client::kPolicyKind ? Json::object() : client::creation_reply(kind, call.region, changed);
}

Json delete_capacity(const Call& call, const Kind& kind) {
  for (const Json& object : call.namesakes(kind, call.required(kind.noun))) {
    if (text(object, "spec", "state") == "ENABLED") {
      throw InputError("Cannot delete, resource is not in DISABLED state.");
    }
    const std::string& name = aws_name(object, kind.name_field());
    if (&kind == &kQueueKind) {
      terminate_jobs_in(call, name);
    } else {
      check_unused(call, kind, name);
    }
    const kube::ObjectRef ref = kube::ref_of(object);
    const kube::Response response =
        call.store.to.session.send(kube::remove(kind.resource.path(ref.ns, ref.name), {{"uid", ref.uid}}));
    if (!response.ok() && response.status != 404) throw client::ApiError(response);
    call.store.erase(kind, ref);
  }
  return Json::object();
}

}  // namespace batchjob::gateway
