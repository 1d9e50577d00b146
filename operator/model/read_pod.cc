#include "model/read_pod.h"

#include <fmt/format.h>

#include "base/text.h"
#include "model/make_pod.h"
#include "model/names.h"
#include "model/progress.h"
#include "model/read_spec.h"

namespace batchjob {
namespace {

constexpr size_t kMessageBytes = 400;
constexpr size_t kLogBytes = 1024;

/// "Reason: message", of a condition, a container's state or a pod's status.
std::string cause_in(const Json& holder) {
  const std::string message = trim(head(text(holder, "message"), kMessageBytes));
  return message.empty() ? text(holder, "reason") : fmt::format("{}: {}", text(holder, "reason"), message);
}

/// A container that never ran may report the epoch.
std::optional<Time> real_time(const Json& holder, const char* key) {
  const auto time = timestamp(holder, key);
  return time > Time() ? time : std::nullopt;
}

Exit read_exit(const Json& terminated) {
  Exit exit{.code = static_cast<int>(integer(terminated, "exitCode").value_or(0)),
            .at = real_time(terminated, "finishedAt")};
  if (exit.code == 0) return exit;
  const std::string& reason = text(terminated, "reason");
  if (reason == "StartError" || reason == "ContainerCannotRun") {
    exit.reason = "CannotStartContainerError: " + head(text(terminated, "message"), kMessageBytes);
    return exit;
  }
  if (reason == "OOMKilled") exit.reason = "OutOfMemoryError: Container killed due to memory usage";
  exit.log = tail(text(terminated, "message"), kLogBytes);
  return exit;
}

void keep_first_failure(std::optional<Exit>& kept, const Json& terminated) {
  if (integer(terminated, "exitCode").value_or(0) == 0) return;
  Exit exit = read_exit(terminated);
  if (!kept || (exit.at && exit.at < kept->at)) kept = std::move(exit);
}

void note_start_error(PodState& state, const Json& waiting) {
  const std::string& reason = text(waiting, "reason");
  if (reason.empty() || reason == "ContainerCreating" || reason == "PodInitializing" || state.hopeless) return;
  const bool image = reason.find("Image") != std::string::npos || reason == "RegistryUnavailable" ||
                     reason == "SignatureValidationFailed";
  state.obstacle =
      fmt::format("{}: {}", image ? "CannotPullContainerError" : "CannotStartContainerError", cause_in(waiting));
  state.hopeless = reason == "InvalidImageName" || reason == "ErrImageNeverPull";
}

std::optional<Time> start_of(const Json& container_status) {
  const Json& state = at(container_status, "state");
  return real_time(at(state, state.contains("running") ? "running" : "terminated"), "startedAt");
}

void read_init_containers(PodState& state, const Json& pod) {
  for (const Json& status : at(pod, "status", "initContainerStatuses")) {
    state.any_started |= start_of(status).has_value();
    if (!state.running) note_start_error(state, at(status, "state", "waiting"));
    const Json& declared = element_with(at(pod, "spec", "initContainers"), "name", text(status, "name"));
    const bool sidecar = text(declared, "restartPolicy") == "Always";
    if (!sidecar && at(status, "state").contains("running")) state.init_started = start_of(status);
    if (state.terminal && !sidecar && integer(status, "state", "terminated", "exitCode").value_or(0) != 0) {
      state.exit = read_exit(at(status, "state", "terminated"));
      return;
    }
  }
}

/// Only the containers that the job declared decide its result; an injected one does not.
void read_containers(PodState& state, const Json& pod) {
  const std::string own = fmt::format(",{},", text(pod, "metadata", "annotations", annotation::kContainers));
  const Json& statuses = at(pod, "status", "containerStatuses");
  bool own_done = true;
  std::optional<Time> last_end;
  state.containers_done = true;
  for (const Json& container : at(pod, "spec", "containers")) {
    const Json& status = element_with(statuses, "name", text(container, "name"));
    const Json& terminated = at(status, "state", "terminated");
    state.containers_done &= !terminated.is_null();
    if (own.find(fmt::format(",{},", text(container, "name"))) == std::string::npos) continue;
    own_done &= !terminated.is_null();
    state.started = earliest(state.started, start_of(status));
    // A kubelet that has lost sight of a running container drops its start, and leaves only a last state.
    state.running |= state.started || at(status, "state").contains("running") || is_set(at(status, "lastState"));
    last_end = std::max(last_end, real_time(terminated, "finishedAt"));
    keep_first_failure(state.exit, terminated);
    note_start_error(state, at(status, "state", "waiting"));
  }
  const std::string& phase = text(pod, "status", "phase");
  if (!state.exit && (own_done || phase == "Succeeded")) state.exit = Exit{.code = 0, .at = last_end};
  state.running |= statuses.empty() && phase == "Running";
  state.any_started = state.running || (state.exit && state.exit->code == 0);
}

/// The first sign gives the cause, and the earliest the time.
std::optional<Stop> read_stop(const Json& pod, const PodState& state) {
  const Json& metadata = at(pod, "metadata");
  const Json& status = at(pod, "status");
  std::optional<Stop> stop;
  const auto sign = [&](Stop::Cause cause, std::string reason, std::optional<Time> at) {
    if (!stop) stop = {.cause = cause, .reason = std::move(reason)};
    stop->at = earliest(stop->at, at);
  };

  const Json& notes = at(metadata, "annotations");
  const auto* ours = std::ranges::find(kStopCauseNames, text(notes, annotation::kStopCause));
  if (ours != kStopCauseNames.end()) {
    sign(static_cast<Stop::Cause>(ours - kStopCauseNames.begin()), text(notes, annotation::kStopReason),
         timestamp(notes, annotation::kStopTime));
  } else if (const auto start = timestamp(status, "startTime"); start && (state.exit || state.terminal)) {
    // The template's own deadline leaves no mark until the phase changes.
    const auto limit = seconds(at(pod, "spec", "activeDeadlineSeconds"));
    const Time deadline = *start + limit.value_or(0s);
    if (text(status, "reason") == "DeadlineExceeded" || (limit && state.exit && state.exit->at >= deadline)) {
      sign(Stop::Cause::Timeout, std::string(kTimedOut), deadline);
    }
  }
  const Json& disruption = element_with(at(status, "conditions"), "type", "DisruptionTarget");
  if (text(disruption, "status") == "True") {
    // A kubelet that evicts adds the condition only afterwards, so its time says nothing.
    const bool by_kubelet = text(disruption, "reason") == "TerminationByKubelet";
    sign(Stop::Cause::Disruption, cause_in(disruption),
         by_kubelet ? std::optional(Time()) : timestamp(disruption, "lastTransitionTime"));
  }
  if (!stop && text(status, "phase") == "Failed" && !text(status, "reason").empty()) {
    sign(Stop::Cause::Disruption, cause_in(status), Time());
  }
  if (state.deleted) {
    sign(Stop::Cause::Disruption, std::string(kPodDeleted),
         *state.deleted - seconds(at(metadata, "deletionGracePeriodSeconds")).value_or(0s));
  }
  return stop;
}

PodState read_state(const Json& pod) {
  const Json& notes = at(pod, "metadata", "annotations");
  const std::string& phase = text(pod, "status", "phase");
  PodState state{.uid = text(pod, "metadata", "uid"),
                 .node = text(pod, "spec", "nodeName"),
                 .run = integer(notes, annotation::kRun).value_or(-1),
                 .claim = {.queue = text(notes, annotation::kQueue),
                           .environment = text(notes, annotation::kEnvironment),
                           .share = text(notes, annotation::kShare),
                           .millicpus = integer(notes, annotation::kMillicpus).value_or(0)},
                 .terminal = phase == "Succeeded" || phase == "Failed",
                 .grace_period = seconds(at(pod, "spec", "terminationGracePeriodSeconds")).value_or(0s),
                 .deleted = timestamp(pod, "metadata", "deletionTimestamp")};
  read_containers(state, pod);
  read_init_containers(state, pod);
  state.stop = read_stop(pod, state);
  const Json& scheduled = element_with(at(pod, "status", "conditions"), "type", "PodScheduled");
  if (state.node.empty() && text(scheduled, "status") == "False") state.obstacle = cause_in(scheduled);
  return state;
}

}  // namespace

std::optional<PodSighting> read_pod(const Json& pod) {
  const Json& metadata = at(pod, "metadata");
  const Json& labels = at(metadata, "labels");
  const std::string& name = text(metadata, "name");
  const auto index = parse_number<Index>(text(labels, label::kIndex));
  const auto ordinal = parse_number<uint16_t>(std::string_view(name).substr(name.rfind('-') + 1));
  JobId job{text(metadata, "namespace"), text(labels, label::kJobName),
            text(metadata, "annotations", annotation::kJobUid)};
  if (!index || !ordinal || name != pod_name(job, {*index, *ordinal})) return std::nullopt;

  PodState state = read_state(pod);
  const Json& owner = element_with(at(metadata, "ownerReferences"), "name", indexed_job_name(job, state.run));
  const bool tracked = flag(owner, "controller") && text(owner, "kind") == "Job" && labels.contains(label::kTracked);
  return PodSighting{.job = std::move(job), .id = {*index, *ordinal}, .state = std::move(state), .tracked = tracked};
}

bool names_a_disruption(std::string_view reason) {
  constexpr auto kStarts = std::to_array<std::string_view>({kPodDeleted, kPodDisappeared, "DeletionBy", "EvictionBy",
                                                            "PreemptionBy", "TerminationByKubelet",
                                                            "Evicted:", "Preempting:", "NodeLost:", "NodeShutdown:"});
  return std::ranges::any_of(kStarts, [&](std::string_view start) { return reason.starts_with(start); });
}

std::optional<StartWarning> read_start_warning(const Json& event) {
  const std::string& reason = text(event, "reason");
  if (reason != "FailedMount" && reason != "FailedMapVolume" && reason != "FailedCreatePodSandBox") return std::nullopt;
  const auto first = timestamp(event, "firstTimestamp");
  if (!first) return std::nullopt;
  return StartWarning{.pod_uid = text(event, "involvedObject", "uid"),
                      .reason = "CannotStartContainerError: " + cause_in(event),
                      .first = *first,
                      .last = timestamp(event, "lastTimestamp").value_or(*first)};
}

std::optional<Stop> read_eviction(const Json& event) {
  if (text(event, "reason") != "Evicted" && text(event, "reason") != "Preempting") return std::nullopt;
  return Stop{.reason = cause_in(event), .at = timestamp(event, "firstTimestamp")};
}

}  // namespace batchjob
