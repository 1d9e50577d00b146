#include "model/status.h"

#include <fmt/format.h>

#include "base/text.h"
#include "model/packed_children.h"

namespace batchjob {
namespace {

constexpr size_t kFailuresBytes = size_t{32} << 10U;
constexpr size_t kFailureIndexesBytes = 400;
constexpr std::array<std::string_view, 3> kEndNames = {"SUCCEEDED", "FAILED", "DELETED"};

/// Lists the children whose outcome passes `test`, in `max_bytes` or a little more, and counts them all.
template <typename Test>
std::pair<std::string, size_t> list_children(const Progress& progress, Test test,
                                             size_t max_bytes = std::string::npos) {
  const auto& children = progress.children;
  std::string list;
  size_t count = 0;
  for (Index first = 0; first < children.size(); ++first) {
    if (!test(children[first].outcome)) continue;
    Index last = first;
    while (last + 1 < children.size() && test(children[last + 1].outcome)) ++last;
    if (list.size() < max_bytes) append_range(list, first, last);
    count += last - first + 1;
    first = last;
  }
  return {list, count};
}

auto is(Outcome wanted) {
  return [wanted](Outcome outcome) { return outcome == wanted; };
}

/// As the API server stores it, with `<`, `>` and `&` escaped.
size_t stored_size(const Json& value) {
  const std::string text = serialize(value);
  return text.size() + (5 * std::ranges::count_if(text, [](char c) { return c == '<' || c == '>' || c == '&'; }));
}

Json write_failures(const Progress& progress) {
  Json groups;
  for (const Failure& failure : progress.failures) {
    Json& group = groups.emplace_back(Json{{"reason", failure.reason},
                                           {"count", failure.count},
                                           {"indexes", failure.indexes.to_string(kFailureIndexesBytes)}});
    if (failure.exit_code) group["exitCode"] = *failure.exit_code;
    if (const auto& sample = failure.sample) {
      group["sample"] = {
          {"pod", sample->pod}, {"node", sample->node}, {"time", format_time(sample->time)}, {"log", sample->log}};
    }
  }
  const auto [indexes, count] = list_children(progress, is(Outcome::DependencyFailed), kFailureIndexesBytes);
  if (count > 0) groups.push_back({{"reason", kDependencyFailed}, {"count", count}, {"indexes", indexes}});
  for (size_t last = groups.size(); last > 0 && stored_size(groups) > kFailuresBytes; --last) {
    Json& group = groups[last - 1];
    group["reason"] = head(text(group, "reason"), 200);
    if (group.contains("sample")) group["sample"]["log"] = "";
  }
  return groups;
}

std::vector<Failure> read_failures(const Json& groups, bool ends_with_dependency_group) {
  std::vector<Failure> failures;
  for (const Json& group : groups) {
    Failure& failure =
        failures.emplace_back(Failure{.reason = text(group, "reason"),
                                      .exit_code = integer(group, "exitCode"),
                                      .count = static_cast<size_t>(integer(group, "count").value_or(0)),
                                      .indexes = IndexSet::parse(text(group, "indexes")).value_or(IndexSet())});
    if (const Json& sample = at(group, "sample"); !sample.is_null()) {
      failure.sample = {text(sample, "pod"), text(sample, "node"), timestamp(sample, "time").value_or(Time()),
                        text(sample, "log")};
    }
  }
  if (ends_with_dependency_group && !failures.empty()) failures.pop_back();
  return failures;
}

Json write_bindings(const JobSpec& spec, const Progress& progress) {
  Json entries;
  for (size_t i = 0; i < progress.bindings.size(); ++i) {
    const Binding& binding = progress.bindings[i];
    Json& entry = entries.emplace_back(Json::object());
    if (!spec.dependencies[i].job.empty()) entry["jobId"] = spec.dependencies[i].job;
    if (!binding.uid.empty()) entry["uid"] = binding.uid;
    if (binding.end) {
      entry.update(
          {{"phase", kEndNames.at(static_cast<size_t>(*binding.end))}, {"run", binding.run}, {"met", binding.met}});
    }
  }
  return entries;
}

Json condition(const char* type, bool holds, const char* reason, const std::string& message, Time since) {
  return {{"type", type},
          {"status", holds ? "True" : "False"},
          {"reason", reason},
          {"message", message},
          {"lastTransitionTime", format_time(since)}};
}

Json write_conditions(const Progress& progress, const Report& report) {
  if (!progress.announced || !progress.finished) {
    return {condition("Ready", false, "Unfinished", report.reason, progress.opened),
            condition("Reconciling", true, "Unfinished", report.reason, progress.opened)};
  }
  if (report.phase == Phase::Succeeded) {
    return {condition("Ready", true, "Succeeded", report.reason, *progress.finished),
            condition("Complete", true, "Succeeded", report.reason, *progress.finished)};
  }
  return {condition("Ready", false, "Failed", report.reason, progress.opened),
          condition("Failed", true, "Failed", report.reason, *progress.finished),
          condition("Stalled", true, "Failed", report.reason, *progress.finished)};
}

}  // namespace

Json write_status(const JobSpec& spec, const Progress& progress, const Report& report) {
  Json status = {
      {"phase", kPhaseNames.at(static_cast<size_t>(report.phase))},
      {"progress", fmt::format("{}/{}", report.summary[static_cast<size_t>(Phase::Succeeded)], spec.size)},
      {"run", progress.run},
      {"conditions", write_conditions(progress, report)},
      {"checkpoint",
       {{"format", kCheckpointFormat},
        {"children", pack_children(progress.children)},
        {"rerun", progress.rerun},
        {"admitted", progress.admitted},
        {"reason", progress.reason}}},
  };
  for (size_t i = 0; i < kPhaseNames.size(); ++i) status["statusSummary"][kPhaseNames.at(i)] = report.summary.at(i);
  const auto put = [&](const char* key, Json value) {
    if (is_set(value)) status[key] = std::move(value);
  };
  put("statusReason", report.reason);
  put("succeededIndexes", list_children(progress, is(Outcome::Succeeded)).first);
  put("failedIndexes", list_children(progress, is_failure).first);
  put("skippedIndexes", list_children(progress, is(Outcome::Skipped)).first);
  put("failures", write_failures(progress));
  put("dependencies", write_bindings(spec, progress));
  if (progress.started) put("startedAt", format_time(*progress.started));
  if (progress.finished) put("stoppedAt", format_time(*progress.finished));
  return status;
}

Binding read_binding(const Json& entry) {
  Binding binding{.uid = text(entry, "uid"), .run = integer(entry, "run").value_or(0), .met = flag(entry, "met")};
  const auto* end = std::ranges::find(kEndNames, text(entry, "phase"));
  if (end != kEndNames.end()) binding.end = static_cast<Binding::End>(end - kEndNames.begin());
  return binding;
}

std::optional<Progress> read_progress(const JobSpec& spec, const Json& status) {
  const Json& checkpoint = at(status, "checkpoint");
  if (checkpoint.is_null() && !status.contains("phase") && !status.contains("conditions")) return std::nullopt;
  if (integer(checkpoint, "format") > kCheckpointFormat) throw InputError("a later release of the operator wrote it");
  auto children = unpack_children(text(checkpoint, "children"), spec.size);
  if (!children) throw InputError("status.checkpoint.children is missing or damaged");
  if (at(status, "dependencies").size() != spec.dependencies.size()) {
    throw InputError("status.dependencies does not match spec.dependsOn");
  }

  const auto condition_of = [&](const char* type) -> const Json& {
    return element_with(at(status, "conditions"), "type", type);
  };
  const bool dependency_failed =
      std::ranges::any_of(*children, [](ChildRecord child) { return child.outcome == Outcome::DependencyFailed; });
  Progress progress{.children = std::move(*children),
                    .failures = read_failures(at(status, "failures"), dependency_failed),
                    .reason = text(checkpoint, "reason"),
                    .run = integer(status, "run").value_or(0),
                    .rerun = integer(checkpoint, "rerun").value_or(spec.rerun),
                    .admitted = flag(checkpoint, "admitted"),
                    .announced = is_set(condition_of("Complete")) || is_set(condition_of("Failed")),
                    .opened = timestamp(condition_of("Ready"), "lastTransitionTime").value_or(Time()),
                    .started = timestamp(status, "startedAt"),
                    .finished = timestamp(status, "stoppedAt")};
  for (const Json& entry : at(status, "dependencies")) progress.bindings.push_back(read_binding(entry));
  return progress;
}

Json stalled_status(const std::string& reason, Time now) {
  return {
      {"statusReason", reason},
      {"conditions",
       {condition("Ready", false, "Unreadable", reason, now), condition("Stalled", true, "Unreadable", reason, now)}}};
}

}  // namespace batchjob
