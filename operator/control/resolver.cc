#include "control/resolver.h"

#include <spdlog/spdlog.h>

#include "control/refusals.h"
#include "kube/lister.h"
#include "model/names.h"

namespace batchjob::control {
namespace {

/// With no more definitions than this for each name that is wanted, one list of them all is cheaper than two for each.
constexpr size_t kDefinitionsWorthAName = 10;

}  // namespace

Resolver::Resolver(const Context& context, Records& records, Requests& requests)
    : definitions(Unusable::Subject::Definition, std::bind_front(&Resolver::note_change, this)),
      context_(context),
      records_(records),
      requests_(requests) {}

void Resolver::note_change(const std::string& ns, const std::string& name, int64_t revision) {
  requests_.unblock(plan::Request::Kind::ResolveDefinition, ns, name);
  const Catalog::Entries rivals = definitions.find(ns, name, revision);
  if (rivals.size() != 2) return;  // said once is enough
  const DefinitionReference claimed(fmt::format("{}:{}", name, revision));
  const std::string message = to_text(std::get<Unusable>(definitions.choose(ns, claimed)));
  for (const Catalog::Entry* rival : rivals) {
    context_.record_event(kDefinitions, {ns, rival->object_name, rival->uid}, {true, "Conflict", message});
  }
}

void Resolver::resolve(Record& record, const plan::ResolveDefinition& action) {
  const std::string& ns = record.id.ns;
  const DefinitionReference reference(action.reference);
  const Catalog::Choice chosen = definitions.choose(ns, reference);
  if (reference.revision || std::holds_alternative<Unusable>(chosen)) {
    answer(record, action, chosen);
    return;
  }
  // A new revision and a job that means it are often applied together, and their watches race. So ask the server.
  if (being_read_.contains(ns)) {
    asked_meanwhile_[ns].push_back(action);
  } else {
    begin_reading(ns, {action});
  }
}

void Resolver::begin_reading(const std::string& ns, Asked asked) {
  being_read_.insert(ns);
  const auto reading = std::make_shared<Reading>();
  reading->ns = ns;
  reading->asked = std::move(asked);
  std::set<std::string> names;
  for (const plan::ResolveDefinition& action : reading->asked) names.insert(DefinitionReference(action.reference).name);
  if (definitions.size(ns) <= names.size() * kDefinitionsWorthAName) {
    reading->queries = {""};
  } else {
    for (const std::string& name : names) {
      for (const std::string& selector : selectors_for_name(definitions.name_field(), name)) {
        reading->queries.push_back("&fieldSelector=" + escape(selector));
      }
    }
  }
  read_on(reading);
}

void Resolver::read_on(const std::shared_ptr<Reading>& reading) {
  if (reading->queries.empty()) {
    answer_from(*reading);
    end_reading(reading->ns);
    return;
  }
  const std::string query = std::move(reading->queries.back());
  reading->queries.pop_back();
  kube::list(
      context_.client, kDefinitions.path(reading->ns), query,
      [reading](const Json& object) { reading->listed.put(object); },
      [this, reading](const kube::Response& response, kube::ResourceVersion) {
        if (response.ok()) {
          read_on(reading);
        } else {
          spdlog::warn("Listing job definitions in {}: {}", reading->ns, kube::message_of(response));
          fail(*reading, how_it_failed(response));
          end_reading(reading->ns);
        }
      });
}

void Resolver::answer_from(const Reading& reading) {
  for (const plan::ResolveDefinition& action : reading.asked) {
    Record* record = records_.find(action.job);
    if (record == nullptr || !record->exists) continue;
    const Catalog::Choice chosen = reading.listed.choose(reading.ns, DefinitionReference(action.reference));
    requests_.guard(*record, [&] { answer(*record, action, chosen); });
    // The watch had shown a definition that the server did not, so it may show no change to wait for.
    if (std::holds_alternative<Unusable>(chosen)) requests_.failed(*record, action.request(), plan::Failed::ThisTime);
  }
}

void Resolver::fail(const Reading& reading, plan::Failed how) {
  for (const plan::ResolveDefinition& action : reading.asked) {
    if (Record* record = records_.find(action.job)) requests_.failed(*record, action.request(), how);
  }
}

void Resolver::end_reading(const std::string& ns) {
  being_read_.erase(ns);
  if (auto next = asked_meanwhile_.extract(ns)) begin_reading(ns, std::move(next.mapped()));
}

void Resolver::answer(Record& record, const plan::ResolveDefinition& action, const Catalog::Choice& chosen) {
  if (const auto* unusable = std::get_if<Unusable>(&chosen)) {
    context_.observe(plan::DefinitionUnusable{record.id, action.rerun, *unusable});
    requests_.block(record, action.request(), DefinitionReference(action.reference).name);
    return;
  }
  const Catalog::Entry& definition = *std::get<const Catalog::Entry*>(chosen);
  DefinitionCopy copy{action.reference, fmt::format("{}:{}", definition.name, definition.revision),
                      serialize(definition.spec()), action.rerun};
  context_.observe(plan::DefinitionFound{record.id, std::move(copy)});
  requests_.succeeded(record, action.request());
}

}  // namespace batchjob::control
