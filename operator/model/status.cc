#include "model/status.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "base/text.h"
#include "base/variant.h"
#include "model/checkpoint_codec.h"

namespace batchjob {
namespace {

/// Of each list of indexes while a job is unfinished. Scattered results would otherwise make every write as long as the
/// array is wide.
constexpr size_t kMaxUnfinishedListBytes = size_t{8} << 10U;

template <Outcome kWanted>
bool ended_as(Outcome outcome) {
  return outcome == kWanted;
}

Json write_failures(const Checkpoint& checkpoint) {
  Json groups;
  const auto add = [&](const Failure& group) {
    groups.emplace_back(write_failed_children(group))["reason"] = to_text(group.cause);
  };
  std::ranges::for_each(checkpoint.failures, add);
  if (const std::optional<Failure> group = dependency_failures(checkpoint)) add(*group);
  return groups;
}

Json write_dependencies(const JobSpec& spec, const Checkpoint& checkpoint) {
  Json entries;
  for (size_t i = 0; i < checkpoint.bindings.size(); ++i) {
    Json& entry = entries.emplace_back(write_binding(checkpoint.bindings[i]));
    if (!spec.dependencies[i].job.empty()) entry["jobId"] = spec.dependencies[i].job;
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

std::string why_outdated(const Checkpoint& checkpoint) {
  if (!checkpoint.outdated) return "";
  const Outdated& outdated = *checkpoint.outdated;
  std::vector<std::string> changes;
  if (outdated.spec_changed) changes.emplace_back("its spec was changed");
  if (!outdated.rerun.empty()) {
    changes.push_back(
        fmt::format("{} {} rerun", fmt::join(outdated.rerun, ", "), outdated.rerun.size() == 1 ? "was" : "were"));
  }
  const ChildRecords& children = checkpoint.children;
  const std::string which = children.outdated() == children.size()
                                ? "it"
                                : fmt::format("{} of {} children", children.outdated(), children.size());
  return fmt::format("{} ran before {}", which, fmt::join(changes, " and "));
}

Json write_conditions(const ShownStatus& shown, Time opened) {
  if (!shown.announced()) {
    return {condition("Ready", false, "Unfinished", shown.reason, opened),
            condition("Reconciling", true, "Unfinished", shown.reason, opened)};
  }
  if (shown.phase == Phase::Succeeded) {
    return {condition("Ready", true, "Succeeded", shown.reason, shown.end->at),
            condition("Complete", true, "Succeeded", shown.reason, shown.end->at)};
  }
  return {condition("Ready", false, "Failed", shown.reason, opened),
          condition("Failed", true, "Failed", shown.reason, shown.end->at),
          condition("Stalled", true, "Failed", shown.reason, shown.end->at)};
}

}  // namespace

std::optional<Failure> dependency_failures(const Checkpoint& checkpoint) {
  const size_t count = checkpoint.children.count(Outcome::DependencyFailed);
  if (count == 0) return std::nullopt;
  const ChildList lowest = checkpoint.children.list(ended_as<Outcome::DependencyFailed>, kMaxFailureIndexesBytes);
  return Failure{
      .cause = {Cause::Kind::DependencyFailed}, .count = count, .indexes = IndexSet::parse(lowest.ranges).value()};
}

ShownStatus show_status(const Checkpoint& checkpoint, const Report& report) {
  const size_t max_bytes = checkpoint.end ? SIZE_MAX : kMaxUnfinishedListBytes;
  ShownStatus shown{.phase = report.phase,
                    .summary = report.summary,
                    .succeeded = checkpoint.children.list(ended_as<Outcome::Succeeded>, max_bytes),
                    .failed = checkpoint.children.list(is_failure, max_bytes),
                    .skipped = checkpoint.children.list(ended_as<Outcome::Skipped>, max_bytes),
                    .run = checkpoint.run,
                    .generation = report.generation,
                    .end = checkpoint.end,
                    .ignored_fields = report.ignored_fields,
                    .failed_by = report.failed_by,
                    .outdated = why_outdated(checkpoint)};
  if (report.sizing != Sizing::Known) {  // its only child is a stand-in
    shown.summary = {};
    shown.succeeded = shown.failed = shown.skipped = {};
  }
  shown.reason = match(
      report.reason,  //
      [](std::monostate) { return std::string(); }, [](const auto& reason) { return to_text(reason); });
  if (!shown.outdated.empty() && shown.phase == Phase::Succeeded) {
    shown.reason = fmt::format("Outdated: {}{}{}", shown.outdated, shown.reason.empty() ? "" : ". ", shown.reason);
  }
  if (const auto* wait = std::get_if<WaitReason>(&report.reason)) {
    shown.waiting_for = topic_of(*wait);
    shown.in_trouble = is_trouble(*wait);
  }
  return shown;
}

Json status_as_json(const JobSpec& spec, const Checkpoint& checkpoint, const ShownStatus& shown) {
  Json status;
  status["phase"] = name_of(shown.phase);
  status["progress"] = progress_in_words(shown.summary[static_cast<size_t>(Phase::Succeeded)], spec);
  if (checkpoint.items) status["size"] = checkpoint.items->size;
  status["run"] = shown.run;
  status["observedGeneration"] = shown.generation;
  status["conditions"] = write_conditions(shown, checkpoint.opened);
  if (checkpoint.outdated) {
    status["conditions"].push_back(condition("Outdated", true, "Outdated", shown.outdated, checkpoint.outdated->since));
  }
  status["checkpoint"] = write_checkpoint(checkpoint);
  status["usage"]["vcpuSeconds"] = plain_number(checkpoint.history.cost.vcpu_seconds());
  status["usage"]["gpuSeconds"] = checkpoint.history.cost.gpu_seconds;
  for (size_t i = 0; i < kPhaseNames.size(); ++i) status["statusSummary"][kPhaseNames.at(i)] = shown.summary.at(i);
  const auto put_if_set = [&](const char* key, Json value) {
    if (is_set(value)) status[key] = std::move(value);
  };
  put_if_set("statusReason", shown.reason);
  put_if_set("succeededIndexes", shown.succeeded.ranges);
  put_if_set("failedIndexes", shown.failed.ranges);
  put_if_set("skippedIndexes", shown.skipped.ranges);
  if (shown.succeeded.cut_short || shown.failed.cut_short || shown.skipped.cut_short) status["indexesCutShort"] = true;
  if (spec.sizing == Sizing::Known) put_if_set("failures", write_failures(checkpoint));
  put_if_set("failedBy", shown.failed_by);
  put_if_set("outputs", checkpoint.outputs);
  put_if_set("dependencies", write_dependencies(spec, checkpoint));
  put_if_set("ignoredFields", shown.ignored_fields);
  if (shown.waiting_for) status["waitingFor"] = name_of(*shown.waiting_for);
  if (checkpoint.definition) status["jobDefinition"] = checkpoint.definition->name;
  if (checkpoint.started) status["startedAt"] = format_time(*checkpoint.started);
  if (checkpoint.end) status["stoppedAt"] = format_time(checkpoint.end->at);
  return status;
}

std::string to_text(const Report::Skipped& skipped) {
  if (skipped.children == skipped.of) return "Skipped: a dependency's condition can no longer hold";
  return fmt::format("{} of {} children were skipped", skipped.children, skipped.of);
}

std::string to_text(const Report::Tolerated& tolerated) {
  return fmt::format("{} of {} children failed, which toleratedFailures allows", tolerated.children, tolerated.of);
}

std::string to_text(Report::NoItems /*none*/) { return "It has no items, so nothing ran"; }

std::string progress_in_words(size_t succeeded, const JobSpec& spec) {
  return fmt::format("{}/{}", succeeded, spec.sizing == Sizing::Unknown ? "?" : std::to_string(spec.children()));
}

std::string to_text(const SetAsideReason& reason) {
  if (reason.kind == SetAsideReason::Kind::OperatorFailed) {
    return fmt::format("Stopped by a fault in the operator ({}). Any edit of the job's spec has it try again",
                       head(reason.detail, 400));
  }
  if (reason.kind == SetAsideReason::Kind::LaterFormat) {
    return fmt::format("Left as it is, since {}. Upgrade the operator", reason.detail);
  }
  return fmt::format(
      "Stopped, so that no child runs twice: the status cannot be read ({}). Delete the job, or repair its status",
      reason.kind == SetAsideReason::Kind::StatusErased ? "it was erased" : reason.detail);
}

Json set_aside_status(const std::string& reason, Time now) {
  return {
      {"statusReason", reason},
      {"waitingFor", nullptr},
      {"conditions",
       {condition("Ready", false, "Unreadable", reason, now), condition("Stalled", true, "Unreadable", reason, now)}}};
}

}  // namespace batchjob
