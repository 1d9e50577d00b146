// Create, Describe, Update and Delete, for job queues and compute environments.
#include "client/fields.h"
#include "gateway/operations.h"
#include "model/definition.h"
#include "model/make_pod.h"
#include "model/read_spec.h"

namespace batchjob::gateway {
namespace {

using client::kEnvironmentKind;
using client::Kind;
using client::kQueueKind;

void check_environments(const Call& call, const Json& spec) {
  for (const std::string& name : read_queue_spec(spec).environments) {
    std::ignore = call.existing(kEnvironmentKind, name);
  }
}

Json described(const Call& call, const Kind& kind, const Json& object) {
  Json view = client::conform(kind.resource, at(object, "spec"));
  for (const char* ours : {"fairsharePolicy", "awsResources"}) view.erase(ours);
  const Json placement = placement_of(view);
  for (const auto& [ours, value] : placement.items()) view.erase(ours);
  view.update(client::creation_reply(kind, call.region, object));
  const std::string& problem = text(object, "status", "statusReason");
  view["status"] = problem.empty() ? "VALID" : "INVALID";
  const char* healthy = &kind == &kQueueKind ? "JobQueue Healthy" : "ComputeEnvironment Healthy";
  view["statusReason"] = problem.empty() ? healthy : problem;
  view["tags"] = tags_of(object);
  if (&kind == &kQueueKind) {
    view.emplace("computeEnvironmentOrder", Json::array());
    for (Json& entry : view["computeEnvironmentOrder"]) {
      entry["computeEnvironment"] =
          client::arn(kEnvironmentKind, call.region, name_in(text(entry, "computeEnvironment")));
      entry.emplace("order", 0);
    }
  } else {
    // Workflow engines read these, and one that was made with kubectl may not have them.
    view.emplace("type", "MANAGED");
    view["computeResources"].emplace("type", "EC2");
    view["computeResources"].emplace("maxvCpus", INT32_MAX);
    view["computeResources"].emplace("subnets", Json::array());
  }
  return view;
}

void check_unused(const Call& call, const std::string& environment) {
  call.store.with_catalog(kQueueKind, [&](const Catalog& queues) {
    queues.for_each(call.store.to.ns, [&](const Catalog::Entry& queue) {
      if (std::ranges::count(read_queue_spec(queue.spec()).environments, environment) > 0) {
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
  check_environments(call, at(manifest.object, "spec"));
  return client::creation_reply(kind, call.region, call.store.put(kind, client::create(call.store.to, manifest)));
} catch (const client::ApiError& error) {
  if (error.status == 409) throw InputError("Object already exists");
  throw;
}

Json describe_capacity(const Call& call, const Kind& kind) {
  std::set<std::string> wanted;
  for (const std::string& reference : call.names(kind.list_field().c_str())) wanted.insert(name_in(reference));
  Page page(call.request, 100);
  call.store.with_catalog(kind, [&](const Catalog& catalog) {
    catalog.for_each(call.store.to.ns, [&](const Catalog::Entry& entry) {
      if (!wanted.empty() && !wanted.contains(entry.name)) return;
      page.add(entry.name, [&] { return described(call, kind, entry.object); });
    });
  });
  return std::move(page).reply(kind.list_field());
}

Json update_capacity(const Call& call, const Kind& kind) {
  const Json object = call.existing(kind, call.required(kind.noun));
  Json request = call.request;
  // These two say how AWS is to replace instances.
  for (const char* field : {kind.noun, "updatePolicy"}) request.erase(field);
  if (at(request, "computeResources").is_object()) request["computeResources"].erase("updateToLatestImageVersion");
  const Json change = client::conform(kind.resource, request);
  if (change.contains(kind.name_field())) throw InputError(kind.name_field() + " cannot change");
  check_environments(call, change);
  return client::creation_reply(kind, call.region,
                                call.change(kind, object, [&](const Json&) { return Json{{"spec", change}}; }));
}

Json delete_capacity(const Call& call, const Kind& kind) {
  for (const Json& object : call.namesakes(kind, call.required(kind.noun))) {
    if (text(object, "spec", "state") != "DISABLED") {
      throw InputError("Cannot delete, resource is not in DISABLED state.");
    }
    const std::string& name = aws_name(object, kind.name_field());
    if (&kind == &kQueueKind) {
      terminate_jobs_in(call, name);
    } else {
      check_unused(call, name);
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
