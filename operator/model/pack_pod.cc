#include "model/pack_pod.h"

#include <fmt/format.h>

#include "base/text.h"
#include "model/indexed_job.h"
#include "model/names.h"
#include "model/pod_draft.h"
#include "model/read_spec.h"
#include "model/termination_message.h"

namespace batchjob {
namespace {

constexpr const char* kRunnerInImage = "/batchjob-runner";
constexpr const char* kRunnerFolder = "/.batchjob/bin";
constexpr const char* kRunnerInPod = "/.batchjob/bin/batchjob-runner";
constexpr const char* kNoteVolume = "batchjob-note";
constexpr const char* kNoteFolder = "/.batchjob/note";
constexpr const char* kNoteFile = "end-pack";

/// The runner's own, and four that admission or `kubectl debug` may add.
constexpr size_t kMoreContainers = 5;
/// With more, a report would have room for few failures.
constexpr size_t kMaxInitContainers = 12;

[[noreturn]] void refuse(const std::string& why) { throw InputError("arrayProperties.packing: " + why); }

/// The first of `names` that stands anywhere in `holder`, or "".
std::string first_named_in(const Json& holder, const std::vector<std::string>& names) {
  const std::string text = serialize(holder);
  const auto found = std::ranges::find_if(names, [&](const auto& name) { return text.find(name) != text.npos; });
  return found == names.end() ? "" : *found;
}

/// The variables whose values differ from child to child, with those that the container makes from them.
std::vector<std::string> childs_own_variables(const Json& container, std::vector<std::string> names) {
  for (const std::string_view ours : {variable::kArrayIndex, kIndexVariable, variable::kJobId, variable::kAttempt}) {
    names.emplace_back(ours);
  }
  for (const Json& entry : at(container, "env")) {
    if (!first_named_in(at(entry, "value"), names).empty()) names.push_back(fmt::format("$({})", text(entry, "name")));
  }
  return names;
}

void check_container(const Json& container) {
  const std::string& policy = text(container, "restartPolicy");
  if (container.contains("restartPolicyRules") || (!policy.empty() && policy != "Never")) {
    refuse("a container that restarts would run its children twice; use retryStrategy");
  }
  // A preStop hook could have a child exit with 0 before the runner knows of the stop.
  if (is_set(at(container, "lifecycle"))) refuse("a lifecycle hook would act on the whole pack; trap SIGTERM instead");
  if (flag(container, "tty")) refuse("children write to a pipe, so they can have no tty");
}

void check_command(const Json& container, const Packing& packing) {
  if (is_set(at(container, "command"))) return;
  if (!packing.entrypoint && is_set(at(container, "args"))) {
    refuse(
        "state the image's ENTRYPOINT as entrypoint, or [] if it has none. "
        "`docker inspect -f '{{json .Config.Entrypoint}}' IMAGE` shows it");
  }
  if (!packing.entrypoint) {
    refuse(
        "the job has no command, so state the image's ENTRYPOINT and then its CMD as entrypoint. "
        "`docker inspect -f '{{json .Config.Entrypoint}} {{json .Config.Cmd}}' IMAGE` shows them");
  }
  if (packing.entrypoint->empty() && !is_set(at(container, "args"))) {
    refuse("there is nothing to run, since a pack cannot use the image's CMD; give a command");
  }
}

void check_what_children_share(const Json& pod_spec, const std::vector<std::string>& own_variables) {
  for (const Json& init : at(pod_spec, "initContainers")) {
    if (const std::string name = first_named_in(init, childs_own_variables(init, own_variables)); !name.empty()) {
      refuse(
          fmt::format("init container {} runs once for many children, so it has no {}; move its work into the command",
                      text(init, "name"), name));
    }
  }
  const Json& container = at(pod_spec, "containers").at(0);
  if (const auto name = first_named_in(at(container, "volumeMounts"), childs_own_variables(container, own_variables));
      !name.empty()) {
    refuse(fmt::format("children share their mounts, so a subPathExpr has no {}; use it in the command", name));
  }
  const std::string whole = serialize(pod_spec);
  for (const std::string_view key : {label::kIndex, label::kAttempt}) {
    if (whole.find(fmt::format("['{}']", key)) == std::string::npos) continue;
    refuse(fmt::format("a pack has no {}; use {} or {}", key, variable::kArrayIndex, variable::kAttempt));
  }
}

/// It passes each Pod Security level that the job's container does, and asks for no more than that.
Json installer(const Json& pod_spec, const Json& container, const std::string& image) {
  Json init = {{"name", kRunner},
               {"image", image},
               {"command", {kRunnerInImage, "install", kRunnerInPod}},
               {"terminationMessagePolicy", "FallbackToLogsOnError"},
               {"volumeMounts", Json::array({{{"name", kRunner}, {"mountPath", kRunnerFolder}}})},
               {"securityContext",
                {{"allowPrivilegeEscalation", false},
                 {"readOnlyRootFilesystem", true},
                 {"runAsNonRoot", integer(pod_spec, "securityContext", "runAsUser") != 0},
                 {"capabilities", {{"drop", {"ALL"}}}}}}};
  // The restricted level demands a profile, and OpenShift's `anyuid` forbids one.
  init["securityContext"].update(pick(at(container, "securityContext"), {"seccompProfile"}));
  // A quota refuses a container that states none, and a pod is Guaranteed only if each container is.
  for (const char* kind : {"requests", "limits"}) {
    const Json amounts = pick(at(container, "resources", kind), {"cpu", "memory", "ephemeral-storage"});
    if (is_set(amounts)) init["resources"][kind] = amounts;
  }
  return init;
}

/// A kubelet writes the annotation to a file, and again whenever it changes.
Json note_volume() {
  const Json source = {{"fieldPath", fmt::format("metadata.annotations['{}']", annotation::kEndPack)}};
  return {{"name", kNoteVolume},
          {"downwardAPI", {{"items", Json::array({{{"path", kNoteFile}, {"fieldRef", source}}})}}}};
}

}  // namespace

void check_packable(const Json& pod_template, const Packing& packing, const std::vector<std::string>& own_variables) {
  const Json& spec = at(pod_template, "spec");
  if (at(spec, "containers").size() != 1) {
    refuse("a pack has one container; make the others init containers with restartPolicy: Always");
  }
  if (at(spec, "initContainers").size() > kMaxInitContainers) {
    refuse(fmt::format("a pack has {} init containers at most", kMaxInitContainers));
  }
  const Json& container = at(spec, "containers").front();
  check_container(container);
  if (spec.contains("activeDeadlineSeconds")) refuse("activeDeadlineSeconds would limit the whole pack; use timeout");
  check_command(container, packing);
  check_what_children_share(spec, own_variables);
}

Json& packed_container(Json& pod) {
  // Admission may have added others to the Job's template.
  const std::string name = own_containers(pod);
  Json& containers = pod["spec"]["containers"];
  const auto own = std::ranges::find_if(containers, [&](const Json& each) { return text(each, "name") == name; });
  return own == containers.end() ? containers.at(0) : *own;
}

const Json& runners_container(const Json& pod) {
  static const Json kNone;
  for (const Json& container : at(pod, "spec", "containers")) {
    if (is_set(element_with(at(container, "env"), "name", kPackVariable))) return container;
  }
  return kNone;
}

Pack fitted_to(const Json& pod_spec, const Json& container, Pack pack) {
  pack.report_bytes = max_message_bytes(pod_spec, kMoreContainers);
  const Duration grace = seconds(at(pod_spec, "terminationGracePeriodSeconds")).value_or(30s);
  pack.grace_period = std::max(std::chrono::floor<std::chrono::seconds>(grace), 0s);
  if (text(container, "terminationMessagePolicy") == "File") pack.last_line = Pack::LastLine::Withheld;
  return pack;
}

void add_runner(Json& pod, const std::vector<std::string>& entrypoint, const std::string& runner_image) {
  Json& container = packed_container(pod);
  // With the other policy, a kubelet would take a child's output for the report.
  container["terminationMessagePolicy"] = "File";
  container.emplace("terminationMessagePath", kDefaultMessagePath);

  Json command = {kRunnerInPod, "run", literal(text(container, "terminationMessagePath")),
                  fmt::format("{}/{}", kNoteFolder, kNoteFile)};
  if (is_set(at(container, "command"))) {
    for (const Json& word : at(container, "command")) command.push_back(word);
  } else {
    for (const std::string& word : entrypoint) command.push_back(literal(word));
  }
  container["command"] = std::move(command);
  container["volumeMounts"].push_back({{"name", kRunner}, {"mountPath", kRunnerFolder}, {"readOnly", true}});
  container["volumeMounts"].push_back({{"name", kNoteVolume}, {"mountPath", kNoteFolder}, {"readOnly", true}});

  Json& spec = pod["spec"];
  spec["initContainers"].push_back(installer(spec, container, runner_image));
  spec["volumes"].push_back({{"name", kRunner}, {"emptyDir", Json::object()}});
  spec["volumes"].push_back(note_volume());
}

}  // namespace batchjob
