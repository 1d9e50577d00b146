#include "model/read_containers.h"

#include <fmt/format.h>

#include <boost/algorithm/string/split.hpp>

#include "base/text.h"
#include "model/names.h"

namespace batchjob {
namespace {

constexpr size_t kMessageBytes = 400;
constexpr size_t kLogBytes = 1024;

/// A container that never ran may report the epoch.
std::optional<Time> real_time(const Json& holder, const char* key) {
  const auto time = timestamp(holder, key);
  return time > Time() ? time : std::nullopt;
}

std::optional<Time> start_of(const Json& container_status) {
  const Json& state = at(container_status, "state");
  return real_time(at(state, state.contains("running") ? "running" : "terminated"), "startedAt");
}

bool succeeded(const Json& terminated) { return integer(terminated, "exitCode") == 0; }

/// After a reboot, the runtime or the kubelet makes up an exit for each container that was running.
bool was_lost(const Json& terminated) {
  const std::string& reason = text(terminated, "reason");
  return reason == "ContainerStatusUnknown" || (reason == "Unknown" && integer(terminated, "exitCode") == 255);
}

/// A container may have a restart policy and rules of its own, under which an exit is not its end.
bool will_restart(const Json& container, const Json& terminated) {
  if (text(terminated, "reason") == "RestartingAllContainers") return true;
  for (const Json& rule : at(container, "restartPolicyRules")) {
    const bool listed = std::ranges::count(at(rule, "exitCodes", "values"), at(terminated, "exitCode")) > 0;
    if (listed == (text(rule, "exitCodes", "operator") == "In")) return true;
  }
  const std::string& policy = text(container, "restartPolicy");
  return policy == "Always" || (policy == "OnFailure" && !succeeded(terminated));
}

/// Null unless the container has ended for good.
const Json& end_of(const Json& container, const Json& status, bool pod_is_terminal) {
  static const Json kNotEnded;
  const Json& terminated = at(status, "state", "terminated");
  return !pod_is_terminal && will_restart(container, terminated) ? kNotEnded : terminated;
}

Exit read_exit(const Json& terminated) {
  Exit exit{.code = integer(terminated, "exitCode"), .at = real_time(terminated, "finishedAt")};
  const std::string& reason = text(terminated, "reason");
  if (reason == "StartError" || reason == "ContainerCannotRun") {
    exit.cause = {Cause::Kind::CannotStart, head(text(terminated, "message"), kMessageBytes)};
    return exit;
  }
  if (reason == "OOMKilled") exit.cause = {Cause::Kind::OutOfMemory};
  exit.log = tail(text(terminated, "message"), kLogBytes);
  return exit;
}

/// A real failure comes before a made-up one, and an earlier one before a later.
bool failed_before(const Json& terminated, const Json& other) {
  const auto rank = [](const Json& end) {
    return std::pair(was_lost(end), real_time(end, "finishedAt").value_or(Time::max()));
  };
  return rank(terminated) < rank(other);
}

Obstacle::Kind obstacle_kind(const std::string& reason, bool about_image) {
  using enum Obstacle::Kind;
  if (reason == "InvalidImageName" || reason == "ErrImageNeverPull") return Hopeless;
  if (reason == "ImagePullBackOff") return PullBackOff;
  return about_image ? PullFailed : CannotStart;
}

void note_start_error(ObservedPod& state, const Json& waiting) {
  const std::string& reason = text(waiting, "reason");
  if (reason.empty() || reason == "ContainerCreating" || reason == "PodInitializing" ||
      reason == "RestartingAllContainers") {
    return;
  }
  if (state.obstacle && state.obstacle->kind == Obstacle::Kind::Hopeless) return;
  const bool image = reason.find("Image") != std::string::npos || reason == "RegistryUnavailable" ||
                     reason == "SignatureValidationFailed";
  state.obstacle = {obstacle_kind(reason, image),
                    {image ? Cause::Kind::CannotPull : Cause::Kind::CannotStart, cause_in(waiting)}};
}

/// Empty if the list does not fit the pod.
std::vector<std::string> names_among(const Json& containers, const std::string& list) {
  std::vector<std::string> names = essential_containers(containers);
  if (!names.empty()) return names;
  boost::split(names, list, [](char c) { return c == ','; });
  const auto in_pod = [&](const std::string& name) { return is_set(element_with(containers, "name", name)); };
  if (!std::ranges::all_of(names, in_pod)) names.clear();
  return names;
}

/// Returns how the first of the job's own containers to fail ended, or null.
const Json* read_main_containers(ObservedPod& state, const Json& pod, const std::string& own) {
  const Json& containers = at(pod, "spec", "containers");
  const Json& statuses = at(pod, "status", "containerStatuses");
  const std::vector<std::string> own_names = names_among(containers, own);
  const Json* failure = nullptr;
  bool own_done = !containers.empty();
  std::optional<Time> own_end;
  state.containers_done = true;
  for (const Json& container : containers) {
    const Json& status = element_with(statuses, "name", text(container, "name"));
    const Json& end = end_of(container, status, state.terminal);
    state.containers_done &= !end.is_null();
    if (!own_names.empty() && std::ranges::count(own_names, text(container, "name")) == 0) continue;
    own_done &= !end.is_null();
    own_end = std::max(own_end, real_time(end, "finishedAt"));
    state.started = earliest(state.started, start_of(status));
    // A kubelet that has lost sight of a running container drops its start, and leaves only one of these.
    state.running |= state.started || at(status, "state").contains("running") || is_set(at(status, "lastState")) ||
                     integer(status, "restartCount") > 0;
    if (!end.is_null() && !succeeded(end) && (failure == nullptr || failed_before(end, *failure))) failure = &end;
    // Between restarts, a container is not one that cannot start.
    const Json& waiting = at(status, "state", "waiting");
    if (text(waiting, "reason") != "CrashLoopBackOff") note_start_error(state, waiting);
  }
  const std::string& phase = text(pod, "status", "phase");
  if (failure == nullptr && (own_done || phase == "Succeeded")) state.exit = Exit{.code = 0, .at = own_end};
  state.running |= statuses.empty() && phase == "Running";
  state.any_started = state.running || state.exit;
  return failure;
}

/// In a task, what the other containers do after the first essential one has exited with 0 does not count.
const Json* read_end_of_task(ObservedPod& state, const Json& pod, const Json* failure) {
  std::optional<Time> success;
  for (const std::string& name : essential_containers(at(pod, "spec", "containers"))) {
    const Json& end = at(element_with(at(pod, "status", "containerStatuses"), "name", name), "state", "terminated");
    if (succeeded(end)) success = earliest(success, real_time(end, "finishedAt"));
  }
  if (!success || (failure != nullptr && real_time(*failure, "finishedAt").value_or(Time()) <= *success)) {
    return failure;
  }
  state.exit = Exit{.code = 0, .at = success};
  return nullptr;
}

/// Returns how the init container that failed the pod ended, or null.
const Json* read_init_containers(ObservedPod& state, const Json& pod) {
  const bool initialised = state.any_started;
  for (const Json& status : at(pod, "status", "initContainerStatuses")) {
    const bool is_users = text(status, "name") != kRunner;
    state.any_started |= is_users && start_of(status).has_value();
    const bool sidecar = is_sidecar(pod, text(status, "name"));
    const Json& waiting = at(status, "state", "waiting");
    if (!initialised && (sidecar || text(waiting, "reason") != "CrashLoopBackOff")) note_start_error(state, waiting);
    if (sidecar) continue;
    if (is_users && at(status, "state").contains("running")) state.init_started = start_of(status);
    const Json& end = at(status, "state", "terminated");
    if (state.terminal && !initialised && !end.is_null() && !succeeded(end)) return &end;
  }
  return nullptr;
}

}  // namespace

std::vector<std::string> essential_containers(const Json& containers) {
  std::vector<std::string> names;
  for (const Json& container : containers) {
    if (is_set(element_with(at(container, "env"), "name", variable::kEssential))) {
      names.push_back(text(container, "name"));
    }
  }
  return names;
}

bool is_sidecar(const Json& pod, const std::string& name) {
  return text(element_with(at(pod, "spec", "initContainers"), "name", name), "restartPolicy") == "Always";
}

std::string cause_in(const Json& holder) {
  const std::string message = trim(head(text(holder, "message"), kMessageBytes));
  return message.empty() ? text(holder, "reason") : fmt::format("{}: {}", text(holder, "reason"), message);
}

ContainerFacts read_containers(ObservedPod& state, const Json& pod, const std::string& own) {
  ContainerFacts facts;
  const Json* failure = read_end_of_task(state, pod, read_main_containers(state, pod, own));
  if (const Json* init_failure = read_init_containers(state, pod)) failure = init_failure;
  if (failure != nullptr) {
    state.exit = read_exit(*failure);
    if (was_lost(*failure)) facts.lost = cause_in(*failure);
  }
  for (const char* list : {"containerStatuses", "initContainerStatuses"}) {
    for (const Json& status : at(pod, "status", list)) {
      facts.any_running |= at(status, "state").contains("running");
      facts.last_end = std::max(facts.last_end, real_time(at(status, "state", "terminated"), "finishedAt"));
    }
  }
  return facts;
}

}  // namespace batchjob
