#include "model/checkpoint_codec.h"

#include <fmt/format.h>

#include "base/text.h"
#include "model/format1.h"
#include "model/limits.h"
#include "model/packed_children.h"

namespace batchjob {
namespace {

constexpr std::array<std::string_view, 3> kEndNames = {"SUCCEEDED", "FAILED", "DELETED"};

/// To go on from a guess could run a child twice.
template <typename Value>
Value required(std::optional<Value> value, std::string_view field) {
  if (!value) throw InputError(fmt::format("status.checkpoint.{} is missing or damaged", field));
  return std::move(*value);
}

Cause read_cause(const Json& cause, std::string_view field) {
  return {required(cause_named(text(cause, "kind")), field), text(cause, "detail")};
}

Failure read_failure(const Json& group) {
  Failure failure{.cause = read_cause(at(group, "cause"), "failures"),
                  .exit_code = integer(group, "exitCode"),
                  .count = static_cast<size_t>(required(integer(group, "count"), "failures")),
                  .indexes = required(IndexSet::parse(text(group, "indexes")), "failures")};
  if (const Json& sample = at(group, "sample"); !sample.is_null()) {
    failure.sample = {text(sample, "pod"), text(sample, "node"), required(timestamp(sample, "time"), "failures"),
                      text(sample, "log")};
  }
  return failure;
}

Json write_definition(const DefinitionCopy& copy) {
  Json definition = {{"reference", copy.reference}, {"name", copy.name}, {"rerun", copy.rerun}};
  if (copy.spec) definition["spec"] = parse_json(*copy.spec);
  return definition;
}

DefinitionCopy read_definition(const Json& definition) {
  DefinitionCopy copy{text(definition, "reference"), text(definition, "name"), std::nullopt,
                      required(integer(definition, "rerun"), "definition")};
  if (definition.contains("spec")) copy.spec = serialize(at(definition, "spec"));
  return copy;
}

Checkpoint decode(const JobSpec& spec, const Json& stored) {
  Checkpoint checkpoint{.children = required(unpack_children(text(stored, "children"), spec.size), "children")};
  checkpoint.run = required(integer(stored, "run"), "run");
  checkpoint.rerun = required(integer(stored, "rerun"), "rerun");
  checkpoint.admitted = flag(stored, "admitted");
  checkpoint.opened = required(timestamp(stored, "openedAt"), "openedAt");
  checkpoint.started = timestamp(stored, "startedAt");
  if (const auto stopped = timestamp(stored, "stoppedAt")) checkpoint.end = {*stopped, flag(stored, "announced")};
  if (stored.contains("cause")) checkpoint.cause = read_cause(at(stored, "cause"), "cause");
  if (stored.contains("definition")) checkpoint.definition = read_definition(at(stored, "definition"));
  for (const Json& group : at(stored, "failures")) checkpoint.failures.push_back(read_failure(group));
  for (const Json& entry : at(stored, "dependencies")) {
    checkpoint.bindings.push_back(required(read_binding(entry), "dependencies"));
  }
  if (checkpoint.bindings.size() != spec.dependencies.size()) {
    throw InputError("status.checkpoint.dependencies does not match spec.dependsOn");
  }
  return checkpoint;
}

}  // namespace

Json write_cause(const Cause& cause) {
  Json stored = {{"kind", name_of(cause.kind)}};
  if (!cause.detail.empty()) stored["detail"] = cause.detail;
  return stored;
}

Json write_binding(const Binding& binding) {
  Json entry = Json::object();
  if (binding.is_bound()) entry["uid"] = binding.uid;
  if (binding.end) {
    entry["phase"] = kEndNames.at(static_cast<size_t>(binding.end->kind));
    entry["run"] = binding.end->run;
    entry["met"] = binding.end->met;
  }
  return entry;
}

std::optional<Binding> read_binding(const Json& entry) {
  const std::string& uid = text(entry, "uid");
  if (!entry.contains("phase")) return Binding{uid};
  const auto kind = enum_named<Binding::End::Kind>(kEndNames, text(entry, "phase"));
  const std::optional<int64_t> run = integer(entry, "run");
  if (!kind || !run) return std::nullopt;
  return Binding{uid, Binding::End{*kind, *run, flag(entry, "met")}};
}

Json write_failed_children(const Failure& group) {
  Json written = {{"count", group.count}, {"indexes", group.indexes.to_string(kMaxFailureIndexesBytes)}};
  if (group.exit_code) written["exitCode"] = *group.exit_code;
  if (const auto& sample = group.sample) {
    written["sample"] = {
        {"pod", sample->pod}, {"node", sample->node}, {"time", format_time(sample->time)}, {"log", sample->log}};
  }
  return written;
}

Json write_checkpoint(const Checkpoint& checkpoint) {
  Json stored;
  stored["format"] = kCheckpointFormat;
  stored["children"] = pack_children(checkpoint.children);
  stored["run"] = checkpoint.run;
  stored["rerun"] = checkpoint.rerun;
  stored["admitted"] = checkpoint.admitted;
  stored["openedAt"] = format_time(checkpoint.opened);
  if (checkpoint.started) stored["startedAt"] = format_time(*checkpoint.started);
  if (checkpoint.end) {
    stored["stoppedAt"] = format_time(checkpoint.end->at);
    stored["announced"] = checkpoint.end->announced;
  }
  if (checkpoint.cause) {
    stored["cause"] = write_cause(*checkpoint.cause);
    stored["reason"] = to_text(*checkpoint.cause);  // which 0.1.0 reads after a rollback
  }
  if (checkpoint.definition) stored["definition"] = write_definition(*checkpoint.definition);
  for (const Binding& binding : checkpoint.bindings) stored["dependencies"].push_back(write_binding(binding));
  for (const Failure& group : checkpoint.failures) {
    stored["failures"].emplace_back(write_failed_children(group))["cause"] = write_cause(group.cause);
  }
  return stored;
}

std::optional<Checkpoint> read_checkpoint(const JobSpec& spec, const Json& status) {
  const Json& stored = at(status, "checkpoint");
  if (stored.is_null() && !status.contains("phase") && !status.contains("conditions")) return std::nullopt;
  if (integer(stored, "format") > kCheckpointFormat) throw InputError("a later release of the operator wrote it");
  if (format1::is_partial(stored)) return decode(spec, format1::complete_checkpoint(spec, status));
  return decode(spec, stored);
}

}  // namespace batchjob
