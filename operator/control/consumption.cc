#include "control/consumption.h"

#include "model/consumables.h"
#include "model/definition.h"
#include "model/names.h"

namespace batchjob::control {
namespace {

/// With the version, so that a write which was held up cannot take back a later charge.
kube::Request status_patch(const Catalog::Entry& resource, const Json& status) {
  return kube::merge_patch(
      kConsumables.path(resource.ns, resource.object_name) + "/status",
      {{"metadata", pick(at(resource.object, "metadata"), {"uid", "resourceVersion"})}, {"status", status}});
}

}  // namespace

Consumption::Consumption(const Context& context)
    : context_(context),
      resources_(Unusable::Subject::Consumable,
                 [this](const std::string& ns, const std::string& name, int64_t) { observe_spec(ns, name); }) {}

void Consumption::observe(const Json& resource) {
  resources_.put(resource);
  observe_status(text(resource, "metadata", "namespace"), aws_name(resource, resources_.name_field()));
}

void Consumption::observe_spec(const std::string& ns, const std::string& name) {
  context_.observe(plan::ConsumableChanged{ns, name, read_chosen(resources_.choose(ns, name), read_consumable_spec)});
  observe_status(ns, name);
}

void Consumption::observe_status(const std::string& ns, const std::string& name) {
  const Catalog::Entries found = resources_.find(ns, name);
  if (found.size() != 1) return;
  context_.observe(plan::ConsumptionSeen{ns, name, read_ledger(at(found.front()->object, "status"))});
}

void Consumption::show_rivalry(const Unusable& rivalry, const plan::StoreConsumption& action) {
  for (const Catalog::Entry* rival : resources_.find(action.ns, action.name)) {
    if (text(rival->object, "status", "statusReason") == to_text(rivalry)) continue;
    context_.client.send(kube::Lane::Spare,
                         kube::metadata_only(status_patch(*rival, {{"statusReason", to_text(rivalry)}})),
                         [](const kube::Response&) {});
  }
}

void Consumption::store(const plan::StoreConsumption& action) {
  const plan::ConsumptionStored stored{action.ns, action.name};
  const Catalog::Choice chosen = resources_.choose(action.ns, action.name);
  if (const auto* unusable = std::get_if<Unusable>(&chosen)) {
    show_rivalry(*unusable, action);
    context_.observe(stored);  // the planner has dropped the ledger, and no pod is created from it
    return;
  }
  const Catalog::Entry& resource = *std::get<const Catalog::Entry*>(chosen);
  Json status = {
      {"inUseQuantity", action.in_use},
      {"availableQuantity", std::max<int64_t>(read_consumable_spec(resource.spec()).total - action.in_use, 0)},
      {"statusReason", ""}};
  if (action.ledger) status["ledger"] = write_ledger(*action.ledger);
  const bool only_reports = action.change == plan::StoreConsumption::Change::OnlyReports;
  if (only_reports && status == at(resource.object, "status")) {
    context_.observe(stored);
    return;
  }
  kube::Request request = status_patch(resource, status);
  // Pods wait for their turn in the budget before they are launched, so this need not wait too.
  context_.budget.charge(request.body.size(), context_.loop.uptime());
  context_.client.send(kube::Lane::Prompt, std::move(request), [this, stored](const kube::Response& response) {
    const Json written = response.ok() ? parse_json(response.body) : Json();
    if (kube::version_of(written) == 0) {
      context_.observe(plan::ConsumptionNotStored{stored.ns, stored.name, kube::message_of(response)});
      return;
    }
    if (resources_.contains(text(written, "metadata", "uid"))) resources_.put(written);
    context_.observe(stored);
  });
}

}  // namespace batchjob::control
