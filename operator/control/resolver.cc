#include "control/resolver.h"

#include <spdlog/spdlog.h>

#include "model/definition.h"
#include "model/ignored_fields.h"
#include "model/pod_template.h"
#include "model/read_spec.h"

namespace batchjob::control {
namespace {

constexpr const char* kNameField = "jobDefinitionName";

}  // namespace

Resolver::Resolver(const Context& context)
    : definitions(kNameField, [this](const std::string& ns, const std::string& name) { changed(ns, name); }),
      context_(context) {}

void Resolver::changed(const std::string& ns, const std::string& name) {
  if (const auto waiting = waiting_.extract({ns, name})) {
    for (const auto& [uid, weak] : waiting.mapped()) {
      if (const auto record = weak.lock()) context_.touch(*record);
    }
  }
  std::map<int64_t, std::vector<const Json*>> by_revision;
  for (const Json* definition : definitions.find(ns, name)) by_revision[revision_of(*definition)].push_back(definition);
  for (const auto& [revision, rivals] : by_revision) {
    if (rivals.size() != 2) continue;  // said once is enough
    const std::string message = describe_rivals(fmt::format("job definition {}:{}", name, revision), rivals);
    for (const Json* rival : rivals)
      context_.events.record(kDefinitions, kube::ref_of(*rival), {true, "Conflict", message});
  }
}

bool Resolver::resolve(Record& record) {
  if (record.definition_reference.empty() || integer(record.definition, "rerun") == record.job->progress.rerun)
    return true;
  const DefinitionReference reference(record.definition_reference);
  const auto chosen = choose_definition(reference, definitions.find(record.id.ns, reference.name));
  if (reference.revision || !std::holds_alternative<const Json*>(chosen)) return conclude(record, chosen);

  // A new revision and a job that means it are often applied together, and their watches race. So ask the server.
  if (!context_.ready(record, record.expansion)) return false;
  record.expansion.busy = true;
  lookups_[record.id.ns].next.push_back(record.weak_from_this());
  look_up(record.id.ns);
  return false;
}

void Resolver::look_up(const std::string& ns) {
  Lookups& lookups = lookups_[ns];
  if (std::exchange(lookups.listing, true)) return;
  const auto listed = std::make_shared<Catalog>(kNameField);
  auto on_listed = [this, ns, listed, records = std::exchange(lookups.next, {})](const kube::Response& response,
                                                                                 kube::ResourceVersion) {
    if (!response.ok()) spdlog::warn("Listing job definitions in {}: {}", ns, kube::message_of(response));
    for (const auto& weak : records) {
      const auto record = weak.lock();
      if (!record) continue;
      record->expansion.busy = false;
      if (!record->live() || record->definition_reference.empty()) continue;
      const DefinitionReference reference(record->definition_reference);
      if (!response.ok() || !conclude(*record, choose_definition(reference, listed->find(ns, reference.name)))) {
        context_.failed(*record, record->expansion);
      }
    }
    Lookups& later = lookups_[ns];
    later.listing = false;
    if (later.next.empty()) {
      lookups_.erase(ns);
    } else {
      look_up(ns);
    }
    context_.wake();
  };
  kube::list(
      context_.client, kDefinitions.path(ns), "", [listed](const Json& object) { listed->put(object); },
      std::move(on_listed));
}

bool Resolver::conclude(Record& record, const std::variant<const Json*, std::string>& chosen) {
  plan::Job& job = *record.job;
  if (const auto* definition = std::get_if<const Json*>(&chosen)) {
    record.definition = {{"reference", record.definition_reference},
                         {"name", fmt::format("{}:{}", aws_name(**definition, kNameField), revision_of(**definition))},
                         {"spec", at(**definition, "spec")}};
    // A copy that is too large to store would leave the job unable even to fail.
    if (const std::string problem = oversize(record.effective_spec()); !problem.empty()) {
      record.definition.erase("spec");
      context_.planner.fail(job, problem);
    }
  } else if (text(record.definition, "reference") != record.definition_reference ||
             !record.definition.contains("spec")) {
    waiting_[{record.id.ns, DefinitionReference(record.definition_reference).name}][record.id.uid] =
        record.weak_from_this();
    context_.planner.set_hold(job, false, "Waiting: " + std::get<std::string>(chosen));
    return false;
  }
  record.definition["rerun"] = job.progress.rerun;
  const Json spec = record.effective_spec();
  record.ignored_fields = ignored_job_fields(spec);
  context_.planner.update(job, read_job_spec(spec));
  context_.planner.set_hold(job, true, "");
  job.change_setup();
  return true;
}

}  // namespace batchjob::control
