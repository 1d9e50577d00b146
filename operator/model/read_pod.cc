#include "model/read_pod.h"

#include "base/text.h"
#include "model/consumables.h"
#include "model/format1.h"
#include "model/make_pod.h"
#include "model/pack_pod.h"
#include "model/pod_resources.h"
#include "model/read_containers.h"
#include "model/read_spec.h"
#include "model/termination_message.h"

#include <fmt/format.h>

namespace batchjob {
namespace {

const Json& condition_of(const Json& pod, const char* type) {
  return element_with(at(pod, "status", "conditions"), "type", type);
}

Sandbox read_sandbox(const Json& pod, const ContainerFacts& containers) {
  const std::string& ready = text(condition_of(pod, "PodReadyToStartContainers"), "status");
  if (ready == "False") return Sandbox::Down;
  return ready == "True" || containers.any_running ? Sandbox::Up : Sandbox::Unreported;
}

/// Gathers the signs of a stop. The first gives the cause, and the earliest the time.
struct StopSigns {
  std::optional<Stop> stop;

  void add(Stop sign) {
    if (stop) {
      stop->at = earliest(stop->at, sign.at);
    } else {
      stop = std::move(sign);
    }
  }
};

Cause cause_in_note(Stop::Kind stop, const Json& notes) {
  const std::optional<Cause::Kind> kind = cause_named(text(notes, annotation::kStopReasonKind));
  if (!kind) return format1::cause_in_note(stop, text(notes, annotation::kStopReason));
  return {*kind, text(notes, annotation::kStopReasonDetail)};
}

void add_note_or_deadline(StopSigns& signs, const Json& pod, const ObservedPod& state) {
  const Json& notes = at(pod, "metadata", "annotations");
  if (const auto ours = enum_named<Stop::Kind>(kStopKindNames, text(notes, annotation::kStopCause))) {
    signs.add({*ours, cause_in_note(*ours, notes), timestamp(notes, annotation::kStopTime),
               integer(notes, annotation::kStopRerun).value_or(INT64_MAX)});
    return;
  }
  // A deadline leaves no mark of its own until the phase changes.
  const auto start = timestamp(pod, "status", "startTime");
  if (!start || (!state.exit && !state.terminal)) return;
  const auto limit = seconds(at(pod, "spec", "activeDeadlineSeconds"));
  const Time deadline = *start + limit.value_or(0s);
  if (text(pod, "status", "reason") == "DeadlineExceeded" || (limit && state.exit && state.exit->at >= deadline)) {
    signs.add({Stop::Kind::Deadline, {Cause::Kind::TimedOut}, deadline});
  }
}

Stop disruption(std::string how, std::optional<Time> at) {
  return {Stop::Kind::Disruption, {Cause::Kind::Disruption, std::move(how)}, at};
}

/// A pod whose process exits with 0 on a kubelet's signal has the phase Succeeded, and one of these reasons.
bool is_kubelets_reason_to_stop(const std::string& reason) {
  constexpr std::array kReasons = {"Evicted", "Preempting", "NodeLost", "NodeShutdown", "Terminated"};
  return std::ranges::count(kReasons, reason) > 0;
}

void add_disruptions(StopSigns& signs, const Json& pod) {
  for (const char* type : {"DisruptionTarget", "TerminationTarget"}) {  // the second is Kueue's
    const Json& condition = condition_of(pod, type);
    if (text(condition, "status") != "True") continue;
    // A kubelet that evicts adds the condition only afterwards, so its time says nothing.
    const bool by_kubelet = text(condition, "reason") == "TerminationByKubelet";
    signs.add(disruption(cause_in(condition), by_kubelet ? Time() : timestamp(condition, "lastTransitionTime")));
  }
  const Json& status = at(pod, "status");
  const std::string& reason = text(status, "reason");
  const bool taken_away = text(status, "phase") == "Failed" ? !reason.empty() : is_kubelets_reason_to_stop(reason);
  if (!signs.stop && taken_away) signs.add(disruption(cause_in(status), Time()));
}

std::optional<Stop> read_stop(const Json& pod, const ObservedPod& state, const ContainerFacts& containers) {
  StopSigns signs;
  add_note_or_deadline(signs, pod, state);
  add_disruptions(signs, pod);
  if (state.deleted) {
    signs.add({Stop::Kind::Deletion, {Cause::Kind::Disruption, "The pod was deleted"}, state.deletion_asked});
  }
  if (!containers.lost.empty()) {
    signs.add(disruption("NodeLost: the node lost the container, as in a reboot: " + containers.lost, Time()));
  }
  return signs.stop;
}

/// The variables are in the spec, which cannot be edited. They say "default" for none too, which the annotation does
/// not.
std::string claimed_name(const Json& pod, std::string_view variable, std::string_view annotation) {
  for (const Json& container : at(pod, "spec", "containers")) {
    const std::string& name = text(element_with(at(container, "env"), "name", variable), "value");
    if (!name.empty() && name != kDefaultName) return name;
  }
  return text(pod, "metadata", "annotations", annotation);
}

/// From one of our variables.
std::optional<uint16_t> number_told(const Json& pod, std::string_view variable) {
  for (const Json& container : at(pod, "spec", "containers")) {
    const Json& told = element_with(at(container, "env"), "name", variable);
    if (const auto number = parse_number<uint16_t>(text(told, "value"))) return number;
  }
  return std::nullopt;
}

/// Its IPv4 address, unless the cluster has none.
std::string address_of(const Json& pod) {
  for (const Json& entry : at(pod, "status", "podIPs")) {
    if (text(entry, "ip").find(':') == std::string::npos) return text(entry, "ip");
  }
  return text(pod, "status", "podIP");
}

void read_node(ObservedPod& state, const Json& pod) {
  // A user's own job may set the variables that AWS's tools read, but no job sets this one.
  const std::optional<uint16_t> count = number_told(pod, variable::kNodes);
  if (!count) return;
  state.nodes = {*count, number_told(pod, variable::kMainNode).value_or(0)};
  state.address = address_of(pod);
}

void read_outputs_of(ObservedPod& state, const Json& pod) {
  for (const Json& container : at(pod, "spec", "containers")) {
    if (element_with(at(container, "env"), "name", variable::kOutput).is_null()) continue;
    const Json& status = element_with(at(pod, "status", "containerStatuses"), "name", text(container, "name"));
    const std::string& message = text(status, "state", "terminated", "message");
    // A kubelet cuts a message without a sign, so one that fills its room may have lost a part.
    if (const size_t room = max_message_bytes(at(pod, "spec")); message.size() >= room) {
      state.exit->cause = {Cause::Kind::OutputsCutShort, fmt::format("{} bytes", room)};
    }
    read_outputs(message, state.outputs);
  }
}

void read_pack(ObservedPod& state, const Json& pod, const ContainerFacts& containers) {
  const Json& runs_pack = runners_container(pod);
  const std::string& told = text(element_with(at(runs_pack, "env"), "name", kPackVariable), "value");
  state.pack = std::make_shared<const Pack>(parse_pack(told).value_or(Pack()));
  state.end_note = text(pod, "metadata", "annotations", annotation::kEndPack);

  const Json& status = element_with(at(pod, "status", "containerStatuses"), "name", text(runs_pack, "name"));
  const size_t children = state.pack->children.size();
  std::optional<PackReport> report = PackReport::parse(text(status, "state", "terminated", "message"), children);
  if (!report) return;
  // After a loss of power, the file may be older than the runner's last write.
  if (!containers.lost.empty()) report->pad_to(children);
  state.report = std::make_shared<const PackReport>(std::move(*report));
}

}  // namespace

ObservedPod read_pod(const Json& pod, const PodIdentity& identity, const std::string& own_containers) {
  const Json& notes = at(pod, "metadata", "annotations");
  const Resources resources = requested_resources(at(pod, "spec"));
  ObservedPod state{.uid = text(pod, "metadata", "uid"),
                    .node = text(pod, "spec", "nodeName"),
                    .run = identity.run.value_or(-1),
                    .attempt = number_told(pod, variable::kAttempt).value_or(0),
                    .claim = {.queue = claimed_name(pod, variable::kQueue, annotation::kQueue),
                              .environment = claimed_name(pod, variable::kEnvironment, annotation::kEnvironment),
                              .share = text(notes, annotation::kShare),
                              .millicpus = resources.millicpus,
                              .consumables = quantities_in(at(pod, "spec"))},
                    .mebibytes = resources.mebibytes,
                    .gpus = resources.gpus,
                    .claim_is_noted = notes.contains(annotation::kEnvironment),
                    .terminal = is_terminal_phase(text(pod, "status", "phase")),
                    .has_our_deadline = integer(pod, "spec", "activeDeadlineSeconds") == kStopDeadlineSeconds,
                    .grace_period = seconds(at(pod, "spec", "terminationGracePeriodSeconds")).value_or(0s),
                    .deleted = timestamp(pod, "metadata", "deletionTimestamp")};
  if (state.deleted) {
    state.deletion_asked = *state.deleted - seconds(at(pod, "metadata", "deletionGracePeriodSeconds")).value_or(0s);
  }
  const ContainerFacts containers =
      read_containers(state, pod, own_containers.empty() ? text(notes, annotation::kContainers) : own_containers);
  read_node(state, pod);
  if (identity.id.is_pack()) read_pack(state, pod, containers);
  if (state.exit && state.exit->code == 0) read_outputs_of(state, pod);
  state.sandbox = read_sandbox(pod, containers);
  state.stop = read_stop(pod, state, containers);
  // Kubernetes marks the pods of a node that is gone as Failed, so that phase does not confirm an exit with 0.
  const bool confirmed =
      state.exit && (state.exit->code == 0 ? text(pod, "status", "phase") == "Succeeded" : state.terminal);
  if (!confirmed && state.sandbox != Sandbox::Up) state.unconfirmed_end = containers.last_end;
  if (const Json& scheduled = condition_of(pod, "PodScheduled");
      state.node.empty() && text(scheduled, "status") == "False") {
    const bool is_gated = text(scheduled, "reason") == "SchedulingGated";
    state.obstacle = {is_gated ? Obstacle::Kind::Gated : Obstacle::Kind::NoNode,
                      {Cause::Kind::Unschedulable, cause_in(scheduled)}};
  }
  return state;
}

}  // namespace batchjob
