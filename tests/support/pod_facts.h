#pragma once

#include "base/json.h"
#include "pack/pack.h"
#include "pack/report.h"

// What the checkers and the stand-in nodes read from a pod. They share only the formats of packs with
// the operator.
namespace batchjob::test {

/// The message of each exit that was not the process's own choice. The operator reads none of an exit with 0.
inline constexpr const char* kSignalled = "SIGTERM";

inline bool is_deleted(const Json& pod) { return at(pod, "metadata").contains("deletionTimestamp"); }

inline bool told_to_stop(const Json& pod) {
  return is_deleted(pod) || at(pod, "spec").contains("activeDeadlineSeconds");
}

inline bool is_terminal(const Json& pod) {
  const std::string& phase = text(pod, "status", "phase");
  return phase == "Succeeded" || phase == "Failed";
}

/// None of its containers runs or ever will.
inline bool has_ended(const Json& pod) {
  return is_terminal(pod) || (is_deleted(pod) && !at(pod, "spec").contains("nodeName"));
}

inline bool job_has_ended(const Json& job) {
  const Json& conditions = at(job, "status", "conditions");
  return is_set(element_with(conditions, "type", "Complete")) || is_set(element_with(conditions, "type", "Failed"));
}

/// Of the pod's first container. Unlike a label, it cannot be edited.
inline const std::string& variable_of(const Json& pod, const char* name) {
  return text(element_with(at(at(pod, "spec", "containers").at(0), "env"), "name", name), "value");
}

/// Empty unless the pod is a node of a multi-node job other than the main one.
inline const std::string& main_address_of(const Json& pod) {
  return variable_of(pod, "AWS_BATCH_JOB_MAIN_NODE_PRIVATE_IPV4_ADDRESS");
}

/// Of a consumable resource.
inline int64_t quantity_held(const Json& pod, const std::string& resource) {
  const std::string held = ' ' + variable_of(pod, "BATCHJOB_CONSUMABLE_RESOURCES");
  const size_t start = held.find(' ' + resource + '=');
  return start == std::string::npos ? 0 : std::stoll(held.substr(start + resource.size() + 2));
}

/// Nothing unless the pod is a pack.
inline std::optional<Pack> pack_in(const Json& pod) { return parse_pack(variable_of(pod, "BATCHJOB_PACK")); }

/// One for each child that a runner's report tells of. None if it is damaged.
inline std::vector<PackReport::Result> results_in(const std::string& message) {
  std::vector<PackReport::Result> results;
  if (const auto report = PackReport::parse(message, kMaxPackSize)) {
    for (const auto& [count, result] : report->rows()) results.insert(results.end(), count, result);
  }
  return results;
}

/// The details of the container `main`, if it is in that state.
inline const Json& main_state(const Json& pod, const char* state) {
  return at(element_with(at(pod, "status", "containerStatuses"), "name", "main"), "state", state);
}

/// A pod's status with `main` in that state.
inline Json main_container(const char* phase, const char* state, const Json& details) {
  const Json status = {{"name", "main"}, {"image", "stand-in"}, {"imageID", ""},
                       {"ready", false}, {"restartCount", 0},   {"state", {{state, details}}}};
  return {{"phase", phase}, {"containerStatuses", Json::array({status})}};
}

/// The same with the condition by which a kubelet tells whether the pod's sandbox is up.
inline Json with_sandbox(Json status, bool up) {
  status["conditions"].push_back({{"type", "PodReadyToStartContainers"}, {"status", up ? "True" : "False"}});
  return status;
}

}  // namespace batchjob::test
