#pragma once

#include <unordered_map>

#include "base/json.h"
#include "plan/planner.h"

namespace batchjob::control {

/// Passes on what kubelets say only in events: that a pod cannot be set up, or that they are evicting it.
class KubeletEvents {
 public:
  static constexpr std::string_view kSelector = "type=Warning,involvedObject.kind=Pod,source=kubelet";

  explicit KubeletEvents(plan::Planner& planner) : planner_(planner) {}

  void observe(const Json& event);
  void forget(const std::string& event_uid);

 private:
  plan::Planner& planner_;
  std::unordered_map<std::string, std::string> evicted_pods_;  // by the event's UID
};

}  // namespace batchjob::control
