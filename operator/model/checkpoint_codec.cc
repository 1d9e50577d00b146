#include "model/checkpoint_codec.h"

#include <fmt/format.h>

#include "base/text.h"
#include "model/format1.h"
#include "model/limits.h"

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

Json write_history(const History& history) {
  Json stored = Json::object();
  if (history.pages > 0) stored["pages"] = history.pages;
  if (history.unowned_from) stored["unownedFrom"] = *history.unowned_from;
  if (const std::string& newest = history.newest.compressed(); !newest.empty()) stored["newest"] = newest;
  if (history.cost.millicpu_seconds > 0) stored["millicpuSeconds"] = history.cost.millicpu_seconds;
  if (history.cost.gpu_seconds > 0) stored["gpuSeconds"] = history.cost.gpu_seconds;
  if (history.began_late) stored["beganLate"] = true;
  return stored;
}

History read_history(const Json& stored) {
  const auto count = [&](const char* field) {
    return std::clamp<int64_t>(integer(stored, field).value_or(0), 0, INT64_MAX / 2);
  };
  return {.pages = count("pages"),
          .unowned_from = stored.contains("unownedFrom") ? std::optional(count("unownedFrom")) : std::nullopt,
          .newest = required(NewestAttempts::from_compressed(text(stored, "newest")), "history"),
          .cost = {count("millicpuSeconds"), count("gpuSeconds")},
          .began_late = flag(stored, "beganLate")};
}

Outputs read_stored_outputs(const Json& stored) {
  Outputs outputs;
  for (const auto& [key, value] : stored.items()) outputs[key] = as_text(value);
  return outputs;
}

Json write_items_copy(const ItemsCopy& copy) {
  if (!copy.page) return {{"size", copy.size}};
  return {{"size", copy.size}, {"digest", copy.digest}, {"page", *copy.page}};
}

std::optional<ItemsCopy> read_items_copy(const Json& stored) {
  if (stored.is_null()) return std::nullopt;
  const std::optional<int64_t> size = integer(stored, "size");
  const bool is_sound = size >= 0 && size <= kMaxArraySize;
  return ItemsCopy{static_cast<Index>(required(is_sound ? size : std::nullopt, "items")), text(stored, "digest"),
                   integer(stored, "page")};
}

Json write_outdated(const Outdated& outdated) {
  return {{"since", format_time(outdated.since)}, {"specChanged", outdated.spec_changed}, {"rerun", outdated.rerun}};
}

std::optional<Outdated> read_outdated(const Json& stored) {
  if (stored.is_null()) return std::nullopt;
  const std::vector<std::string> rerun = texts_in(at(stored, "rerun"));
  return Outdated{
      required(timestamp(stored, "since"), "outdated"), flag(stored, "specChanged"), {rerun.begin(), rerun.end()}};
}

Json write_blocked(const Blocked& blocked) {
  return {{"by", name_of(blocked.by)}, {"since", format_time(blocked.since)}, {"expired", blocked.expired}};
}

std::optional<Blocked> read_blocked(const Json& stored) {
  if (stored.is_null()) return std::nullopt;
  return Blocked{required(enum_named<Blockage>(kBlockageNames, text(stored, "by")), "blocked"),
                 required(timestamp(stored, "since"), "blocked"), flag(stored, "expired")};
}

Json write_node_progress(const NodeProgress& nodes) {
  return {{"ordinal", nodes.ordinal}, {"ended", nodes.ended.to_string()}, {"givenUp", nodes.given_up}};
}

std::optional<NodeProgress> read_node_progress(const Json& stored) {
  if (stored.is_null()) return std::nullopt;
  return NodeProgress{required(parse_number<uint32_t>(spelled(at(stored, "ordinal"))), "nodes"),
                      required(IndexSet::parse(text(stored, "ended")), "nodes"), flag(stored, "givenUp")};
}

Json write_stored_binding(const Binding& binding) {
  Json entry = write_binding(binding);
  if (binding.awaits_restore) entry["awaitsRestore"] = true;
  if (!binding.items_digest.empty()) entry["items"] = binding.items_digest;
  if (!binding.outputs.empty()) entry["outputs"] = binding.outputs;
  return entry;
}

/// `state` is what format 2 keeps in the text `children`, and `stored` is the whole of `status.checkpoint`.
Checkpoint decode(const JobSpec& spec, const Json& stored, const Json& state, std::optional<ChildRecords> children) {
  Checkpoint checkpoint{.children = required(std::move(children), "children")};
  checkpoint.rerun = required(integer(stored, "rerun"), "rerun");
  if (stored.contains("definition")) checkpoint.definition = read_definition(at(stored, "definition"));
  checkpoint.run = required(integer(state, "run"), "run");
  checkpoint.spent_packs = required(IndexSet::parse(text(state, "spentPacks")), "spentPacks");
  checkpoint.admitted = flag(state, "admitted");
  checkpoint.opened = required(timestamp(state, "openedAt"), "openedAt");
  checkpoint.started = timestamp(state, "startedAt");
  if (const auto stopped = timestamp(state, "stoppedAt")) checkpoint.end = {*stopped, flag(state, "announced")};
  if (state.contains("cause")) checkpoint.cause = read_cause(at(state, "cause"), "cause");
  for (const Json& group : at(state, "failures")) checkpoint.failures.push_back(read_failure(group));
  for (const Json& entry : at(state, "dependencies")) {
    checkpoint.bindings.push_back(required(read_binding(entry), "dependencies"));
  }
  const bool may_be_mended = spec.rerun > checkpoint.rerun;
  if (checkpoint.bindings.size() != spec.dependencies.size() && !may_be_mended) {
    throw InputError("status.checkpoint.dependencies does not match spec.dependsOn");
  }
  checkpoint.uids = texts_in(at(state, "uids"));
  checkpoint.history = read_history(at(state, "history"));
  checkpoint.items = read_items_copy(at(state, "items"));
  checkpoint.outputs = read_stored_outputs(at(state, "outputs"));
  for (const Json& factor : at(state, "memoryFactors")) {
    checkpoint.memory_factors.push_back(required(parse_number<double>(spelled(factor)), "memoryFactors"));
  }
  checkpoint.outdated = read_outdated(at(state, "outdated"));
  checkpoint.blocked = read_blocked(at(state, "blocked"));
  checkpoint.nodes = read_node_progress(at(state, "nodes"));
  checkpoint.own_failures = std::max<int64_t>(integer(state, "ownFailures").value_or(0), 0);
  checkpoint.forced_run = integer(state, "forcedRun").value_or(0);
  checkpoint.work_digest = text(state, "work");
  checkpoint.dependencies_digest = text(state, "dependsOn");
  return checkpoint;
}

Json write_state(const Checkpoint& checkpoint) {
  Json state;
  state["blocks"] = checkpoint.children.compressed();
  state["run"] = checkpoint.run;
  if (!checkpoint.spent_packs.empty()) state["spentPacks"] = checkpoint.spent_packs.to_string();
  state["admitted"] = checkpoint.admitted;
  state["openedAt"] = format_time(checkpoint.opened);
  if (checkpoint.started) state["startedAt"] = format_time(*checkpoint.started);
  if (checkpoint.end) {
    state["stoppedAt"] = format_time(checkpoint.end->at);
    state["announced"] = checkpoint.end->announced;
  }
  if (checkpoint.cause) state["cause"] = write_cause(*checkpoint.cause);
  for (const Binding& binding : checkpoint.bindings) state["dependencies"].push_back(write_stored_binding(binding));
  for (const Failure& group : checkpoint.failures) {
    state["failures"].emplace_back(write_failed_children(group))["cause"] = write_cause(group.cause);
  }
  state["uids"] = checkpoint.uids;
  state["history"] = write_history(checkpoint.history);
  if (checkpoint.items) state["items"] = write_items_copy(*checkpoint.items);
  if (!checkpoint.outputs.empty()) state["outputs"] = checkpoint.outputs;
  if (!checkpoint.memory_factors.empty()) state["memoryFactors"] = checkpoint.memory_factors;
  if (checkpoint.outdated) state["outdated"] = write_outdated(*checkpoint.outdated);
  if (checkpoint.blocked) state["blocked"] = write_blocked(*checkpoint.blocked);
  if (checkpoint.nodes) state["nodes"] = write_node_progress(*checkpoint.nodes);
  if (checkpoint.own_failures > 0) state["ownFailures"] = checkpoint.own_failures;
  if (checkpoint.forced_run > 0) state["forcedRun"] = checkpoint.forced_run;
  if (!checkpoint.work_digest.empty()) state["work"] = checkpoint.work_digest;
  if (!checkpoint.dependencies_digest.empty()) state["dependsOn"] = checkpoint.dependencies_digest;
  return state;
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
  if (binding.child) entry["child"] = *binding.child;
  if (binding.end) {
    entry["phase"] = kEndNames.at(static_cast<size_t>(binding.end->kind));
    entry["run"] = binding.end->run;
    entry["met"] = binding.end->met;
  }
  return entry;
}

std::optional<Binding> read_binding(const Json& entry) {
  Binding binding{.uid = text(entry, "uid"),
                  .awaits_restore = flag(entry, "awaitsRestore"),
                  .child = integer(entry, "child"),
                  .items_digest = text(entry, "items"),
                  .outputs = read_stored_outputs(at(entry, "outputs"))};
  if (!entry.contains("phase")) return binding;
  const auto kind = enum_named<Binding::End::Kind>(kEndNames, text(entry, "phase"));
  const std::optional<int64_t> run = integer(entry, "run");
  if (!kind || !run) return std::nullopt;
  binding.end = {*kind, *run, flag(entry, "met")};
  return binding;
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

// A rollback of the chart brings back 0.1.0's CRD, and the API server then drops each field that is not in it. So all
// that is new goes inside a text which that CRD has.
Json write_checkpoint(const Checkpoint& checkpoint) {
  Json stored;
  stored["format"] = kCheckpointFormat;
  stored["children"] = serialize(write_state(checkpoint));
  stored["rerun"] = checkpoint.rerun;
  if (checkpoint.definition) stored["definition"] = write_definition(*checkpoint.definition);
  return stored;
}

bool has_checkpoint(const Json& status) {
  return !at(status, "checkpoint").is_null() || status.contains("phase") || status.contains("conditions");
}

std::optional<int64_t> later_format_of(const Json& status) {
  const std::optional<int64_t> format = integer(status, "checkpoint", "format");
  return format > kCheckpointFormat ? format : std::nullopt;
}

std::string describe_later_format(int64_t format) {
  return fmt::format("a later release stored its status in format {}, and this one reads formats up to {}", format,
                     kCheckpointFormat);
}

std::optional<Checkpoint> read_checkpoint(const JobSpec& spec, const Json& status) {
  if (!has_checkpoint(status)) return std::nullopt;
  if (const auto format = later_format_of(status)) throw InputError(describe_later_format(*format));
  const Json& stored = at(status, "checkpoint");
  if (integer(stored, "format") != kCheckpointFormat) {
    std::optional<ChildRecords> children = format1::read_children(text(stored, "children"), spec.size);
    const Json state = children ? format1::state_of(spec, status, *children) : Json();
    return decode(spec, stored, state, std::move(children));
  }
  const Json state = parse_json(text(stored, "children"));
  Index size = spec.items ? 1 : spec.size;
  if (const std::optional<ItemsCopy> items = read_items_copy(at(state, "items"))) {
    size = std::max<Index>(items->size, 1);
  }
  return decode(spec, stored, state, ChildRecords::from_compressed(texts_in(at(state, "blocks")), size));
}

}  // namespace batchjob
