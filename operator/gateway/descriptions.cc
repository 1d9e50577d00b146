#include "gateway/descriptions.h"

#include "gateway/tags.h"
#include "model/consumables.h"
#include "model/make_pod.h"

namespace batchjob::gateway {
namespace {

void add_health(Json& view, const Json& object, const char* healthy) {
  const std::string& problem = text(object, "status", "statusReason");
  view["status"] = problem.empty() ? "VALID" : "INVALID";
  view["statusReason"] = problem.empty() ? healthy : problem;
}

void complete_queue(Json& view, const Json& object, const std::string& region) {
  for (const char* ours : {"fairsharePolicy", "awsResources"}) view.erase(ours);
  add_health(view, object, "JobQueue Healthy");
  if (view.contains("schedulingPolicyArn")) {
    view["schedulingPolicyArn"] = client::arn_as_sent(client::kPolicyKind, region, text(view, "schedulingPolicyArn"));
  }
  view.emplace("computeEnvironmentOrder", Json::array());
  for (Json& entry : view["computeEnvironmentOrder"]) {
    entry["computeEnvironment"] =
        client::arn_as_sent(client::kEnvironmentKind, region, text(entry, "computeEnvironment"));
    entry.emplace("order", 0);
  }
}

void complete_environment(Json& view, const Json& object) {
  const Json placement = placement_of(view);
  for (const auto& [ours, value] : placement.items()) view.erase(ours);
  add_health(view, object, "ComputeEnvironment Healthy");
  view["containerOrchestrationType"] = view.contains("eksConfiguration") ? "EKS" : "ECS";
  view["uuid"] = at(object, "metadata", "uid");
  // Workflow engines read these, and one that was made with kubectl may not have them.
  view.emplace("type", "MANAGED");
  if (text(view, "type") == "UNMANAGED" || at(view, "computeResources").contains("type")) return;
  view["computeResources"].emplace("type", "EC2");
  view["computeResources"].emplace("maxvCpus", INT32_MAX);
  view["computeResources"].emplace("subnets", Json::array());
}

void complete_consumable(Json& view, const Json& object) {
  const int64_t in_use = integer(object, "status", "inUseQuantity").value_or(0);
  view["inUseQuantity"] = in_use;
  view["availableQuantity"] = std::max<int64_t>(read_consumable_spec(view).total - in_use, 0);
  view["createdAt"] = timestamp(object, "metadata", "creationTimestamp").value_or(Time()).time_since_epoch().count();
}

/// A weight may be stored in quotes.
void complete_policy(Json& view) {
  if (!at(view, "fairsharePolicy").contains("shareDistribution")) return;
  for (Json& share : view["fairsharePolicy"]["shareDistribution"]) {
    if (const auto weight = parse_number<double>(spelled(at(share, "weightFactor")))) share["weightFactor"] = *weight;
  }
}

}  // namespace

Json description_of(const Call& call, const client::Kind& kind, const Json& object) {
  Json view = client::conform(kind.resource, at(object, "spec"));
  view.update(client::creation_reply(kind, call.region, object));
  view["tags"] = tags_of(object);
  if (&kind == &client::kQueueKind) complete_queue(view, object, call.region);
  if (&kind == &client::kEnvironmentKind) complete_environment(view, object);
  if (&kind == &client::kConsumableKind) complete_consumable(view, object);
  if (&kind == &client::kPolicyKind) complete_policy(view);
  return view;
}

}  // namespace batchjob::gateway
