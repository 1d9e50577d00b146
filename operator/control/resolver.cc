#include "control/resolver.h"

#include <spdlog/spdlog.h>

#include "model/definition.h"
#include "model/ignored_fields.h"
#include "model/pod_template.h"
#include "model/read_spec.h"

namespace batchjob::control {
namespace {

constexpr const char* kNameField = "jobDefinitionName";
/// With no more definitions than this for each name that is wanted, one list of them all is cheaper than two for each.
constexpr size_t kDefinitionsWorthAName = 10;

}  // namespace

Resolver::Resolver(const Context& context)
    : definitions(kNameField, std::bind_front(&Resolver::changed, this)), context_(context) {}

void Resolver::changed(const std::string& ns, const std::string& name, int64_t revision) {
  if (const auto waiting = waiting_.extract({ns, name})) {
    for (const auto& [uid, weak] : waiting.mapped()) {
      if (const auto record = weak.lock()) context_.touch(*record);
    }
  }
  const std::vector<const Json*> rivals = definitions.find(ns, name, revision);
  if (rivals.size() != 2) return;  // said once is enough
  const std::string message = describe_rivals(fmt::format("job definition {}:{}", name, revision), rivals);
  for (const Json* rival : rivals)
    context_.events.record(kDefinitions, kube::ref_of(*rival), {true, "Conflict", message});
}

bool Resolver::resolve(Record& record) {
  if (record.definition_reference.empty() || integer(record.definition, "rerun") == record.job->progress.rerun)
    return true;
  const DefinitionReference reference(record.definition_reference);
  const auto chosen = definitions.choose(record.id.ns, reference);
  if (reference.revision || !std::holds_alternative<const Json*>(chosen)) return conclude(record, chosen);

  // A new revision and a job that means it are often applied together, and their watches race. So ask the server.
  if (!record.expansion.ready()) return false;
  record.expansion.busy = true;
  lookups_[record.id.ns].next.emplace_back(record.weak_from_this(), record.definition_reference);
  look_up(record.id.ns);
  return false;
}

void Resolver::look_up(const std::string& ns) {
  Lookups& lookups = lookups_[ns];
  if (lookups.listing) return;
  lookups.listing = true;
  const auto reading = std::make_shared<Reading>(Reading{ns, std::exchange(lookups.next, {}), {}, Catalog(kNameField)});
  std::set<std::string> names;
  for (const auto& [record, reference] : reading->records) names.insert(DefinitionReference(reference).name);
  if (definitions.size(ns) <= names.size() * kDefinitionsWorthAName) {
    reading->queries = {""};
  } else {
    for (const std::string& name : names) {
      for (const std::string& selector : selectors_for_name(kNameField, name)) {
        reading->queries.push_back("&fieldSelector=" + escape(selector));
      }
    }
  }
  read_on(reading);
}

void Resolver::read_on(const std::shared_ptr<Reading>& reading) {
  if (reading->queries.empty()) {
    end_reading(*reading, {200});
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
          end_reading(*reading, response);
        }
      });
}

void Resolver::end_reading(const Reading& reading, const kube::Response& response) {
  for (const auto& [weak, reference] : reading.records) {
    const auto record = weak.lock();
    if (!record) continue;
    record->expansion.busy = false;
    context_.touch(*record);
    // A rerun may have named another definition meanwhile.
    if (!record->live() || record->definition_reference != reference) continue;
    context_.guard(*record, [&, &wanted = reference] {
      if (response.ok() && conclude(*record, reading.listed.choose(reading.ns, DefinitionReference(wanted)))) return;
      context_.failed(*record, record->expansion, response);
    });
  }
  Lookups& later = lookups_[reading.ns];
  later.listing = false;
  if (later.next.empty()) {
    lookups_.erase(reading.ns);
  } else {
    look_up(reading.ns);
  }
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
